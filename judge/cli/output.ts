import { join, relative, resolve } from 'node:path';
import { prepareFolder, writeWhole } from '../files/write.ts';
import type { JudgeEvent } from '../model/events.ts';
import { InputError } from '../model/fault.ts';
import type { Report } from '../model/report.ts';
import { didYouMean } from '../model/suggest.ts';
import { DEFAULT_FORMATS, FORMATS, isReportFormat, type ReportFormat, renderReport } from '../reporters/formats.ts';
import { plainText } from '../reporters/plain-text.ts';
import { createProgress } from '../reporters/terminal/progress.ts';
import { noticeLines, renderTerminal } from '../reporters/terminal/report.ts';
import { dim, styleOf } from '../reporters/terminal/style.ts';
import type { OutputFlags } from './flags.ts';

export interface Output {
  readonly folder: string;
  readonly formats: readonly ReportFormat[];
  readonly json: boolean;
}

/** Checks the flags and makes the folder, before anything runs. */
export function prepareOutput(flags: OutputFlags, defaultFolder: string): Output {
  const formats = flags.format?.map(toFormat) ?? DEFAULT_FORMATS;
  const folder = resolve(flags.out ?? defaultFolder);
  if (formats.length > 0) prepareFolder(folder);
  return { folder, formats, json: flags.json ?? false };
}

/** Writes the report's files, and prints it. */
export function publish(report: Report, { folder, formats, json }: Output): void {
  const style = styleOf(process.stdout);
  process.stdout.write(json ? renderReport(report, 'json') : renderTerminal(report, style));
  if (json) for (const text of report.warnings) warn(text);
  const paths = formats.map((format) => {
    const path = join(folder, FORMATS[format].fileName);
    writeWhole(path, renderReport(report, format));
    return shownPath(path);
  });
  if (!json && paths.length > 0) say(dim(`Wrote ${paths.join(', ')}`, style));
}

/** Shows progress on stderr while `work` goes on. */
export async function withProgress<Outcome>(
  work: (onEvent: (event: JudgeEvent) => void) => Promise<Outcome>,
): Promise<Outcome> {
  const progress = await createProgress(process.stderr);
  try {
    return await work(progress.onEvent);
  } finally {
    progress.stop();
  }
}

/** Users' text in these lines must have been through `plainText`. */
export function say(...lines: readonly string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${noticeLines('warning', text, styleOf(process.stderr)).join('\n')}\n`);
}

/** The shorter of its relative and absolute forms, safe to print. */
export function shownPath(path: string): string {
  const near = relative('.', path) || '.';
  return plainText(near.length < path.length ? near : path);
}

function toFormat(name: string): ReportFormat {
  if (isReportFormat(name)) return name;
  const known = Object.keys(FORMATS);
  throw new InputError(`There is no format "${name}".${didYouMean(name, known, ` Choose from ${known.join(', ')}.`)}`);
}
