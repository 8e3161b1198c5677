import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { decodeText } from '../files/text.ts';
import { InputError, messageOf } from '../model/diagnostic.ts';
import { REPORT_FORMAT } from '../model/report/format.ts';
import { type Report, reportSchema } from '../model/report/report.ts';
import { identityOf } from '../model/report/result.ts';
import { formatBytes, MB } from '../model/units.ts';

const MAX_REPORT_BYTES = 256 * MB;
const NAME_A_REPORT = 'Name a report.json that the judge wrote.';
const WRITE_IT_AGAIN = 'Copy it again, or judge again to write a new one.';
const READ_ERRORS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder.',
};

type MakeError = (message: string, line?: number) => InputError;

/** Reads a stored report, and keeps keys that this version does not know. Errors call the file `shownAs`. */
export function readReport(path: string, shownAs: string = path): Report {
  const makeError: MakeError = (message, line) => new InputError({ file: shownAs, line, message });
  const data = parse(decodeText(readBounded(path, makeError)), makeError);
  if (typeof data !== 'object' || data === null || !('format' in data)) {
    throw makeError(`This is JSON, but not a report: it has no "format". ${NAME_A_REPORT}`);
  }
  if (data.format !== REPORT_FORMAT) {
    const found = typeof data.format === 'number' ? `format ${data.format}` : 'an unknown format';
    throw makeError(
      `This report has ${found}, and this judge reads format ${REPORT_FORMAT}. Use the version that wrote it.`,
    );
  }
  const [issue] = reportSchema.safeParse(data).error?.issues ?? [];
  if (issue) throw makeError(`This report is damaged at ${issue.path.join('.')} (${issue.message}). ${WRITE_IT_AGAIN}`);
  const report = data as Report;
  if (new Set(report.results.map(identityOf)).size < report.results.length) {
    throw makeError(`This report is damaged: it has two results for one solution. ${WRITE_IT_AGAIN}`);
  }
  return report;
}

/** Reads the file in chunks up to the size limit, because a pipe has no size to check first. */
function readBounded(path: string, makeError: MakeError): Buffer {
  const chunks: Buffer[] = [];
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const { size } = fstatSync(descriptor);
    const chunk = Buffer.allocUnsafe(MB);
    for (let total = 0; Math.max(size, total) <= MAX_REPORT_BYTES; ) {
      const count = readSync(descriptor, chunk);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(chunk.subarray(0, count)));
      total += count;
    }
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw makeError(`${READ_ERRORS[code] ?? `This file cannot be read (${code}).`} ${NAME_A_REPORT}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  throw makeError(`This file is larger than ${formatBytes(MAX_REPORT_BYTES)}, the most for a report. ${NAME_A_REPORT}`);
}

function parse(text: string, makeError: MakeError): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.trim() === '') throw makeError(`This file is empty. ${WRITE_IT_AGAIN}`);
    if (/^\s*> /.test(text))
      throw makeError("This file starts with npm's own lines. Remove them, or use npm run -s.", 1);
    if (!/^\s*\{/.test(text)) throw makeError(`This file is not JSON. ${NAME_A_REPORT}`, 1);
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split('\n').length;
    throw makeError(`This report is damaged or cut short: it is not valid JSON. ${WRITE_IT_AGAIN}`, line);
  }
}
