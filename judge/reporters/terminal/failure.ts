import type { CaseResult, Excerpt, Result } from '../../model/report/report.ts';
import { decidingCase, expectationOf, isRedacted } from '../../model/report/result.ts';
import { findSanitizerReport } from '../../model/sanitizer.ts';
import { counted } from '../../model/units.ts';
import { findCompileError, firstErrorLine } from '../shared/compile-error.ts';
import { isCall, wasCutShort } from '../shared/evidence.ts';
import { headlineOf } from '../shared/outline.ts';
import { plainLines, plainText, proseLines } from '../shared/plain-text.ts';
import { shownWord } from '../shared/shell.ts';
import { outputBesideTranscript } from '../shared/transcript.ts';
import { differenceRows } from './difference.ts';
import { type ListingRow, labelled, listingLines, textWidthOf } from './listing.ts';
import { bad, dim, EXPECTATION_STYLES, strong, type TerminalStyle } from './style.ts';
import { transcriptRows } from './transcript.ts';
import { shortenEnd, shortenMiddle, widthOf, wrap } from './width.ts';

const INDENT = '    ';
const MAX_MESSAGE_LINES = 8;
const MAX_COMPILER_LINES = 20;
const MAX_INPUT_LINES = 12;
const MAX_CUT_SHORT_LINES = 4;
const MAX_STDERR_LINES = 6;
const MAX_WRAPPED_LINES = 3;

/** Shows a failure's heading, and its evidence below it. */
export function failureLines(result: Result, style: TerminalStyle, shown?: CaseResult): string[] {
  const { symbol, paint } = EXPECTATION_STYLES[expectationOf(result)];
  const room = style.columns - INDENT.length;
  const path = shownWord(result.solution);
  const headline = plainText(headlineOf(result, style, shown));
  const heading = `  ${paint(symbol, style)} ${strong(path, style)}`;
  return [
    ...(widthOf(`${path}  ${headline}`) <= room
      ? [`${heading}  ${paint(headline, style)}`]
      : [heading, INDENT + paint(shortenMiddle(headline, room), style)]),
    ...evidenceLines(result, { ...style, columns: room }, shown).map((line) => INDENT + line),
  ];
}

/** Explains why a result has its verdict. */
export function evidenceLines(result: Result, style: TerminalStyle, shown = decidingCase(result.cases)): string[] {
  if (result.verdict === 'CE') return compilerLines(result, style);
  const cause = messageLines(result.message ?? '', style);
  if (shown) return [...cause, ...caseLines(shown, result.sources, style)];
  if (result.verdict !== 'AC') return cause;
  const advice = `If that is right, change its entry under "expect" in the spec of problem ${result.problem}.`;
  return messageLines(`It passed every case. ${advice}`, style);
}

/** Shows a failing case's message, hint, input, output, answer, stderr and crashing line. */
export function caseLines(failed: CaseResult, sources: Result['sources'], style: TerminalStyle): string[] {
  const hint = failed.hint ? messageLines(`Hint: ${failed.hint}`, style) : [];
  if (isRedacted(failed)) return [...messageLines('The data of this case is hidden.', style), ...hint];
  const { input, answer, difference, stderr, location, transcript = [] } = failed;
  const output = outputBesideTranscript(failed);
  const highestLine = Math.max(
    difference?.expected.line ?? 0,
    difference?.actual.line ?? 0,
    (location?.line ?? 0) + 1,
    difference && output ? plainLines(output.text).length : 0,
  );
  const width = textWidthOf(style, highestLine);
  const quote = (label: string, excerpt: Excerpt | undefined, maxLines: number): ListingRow[] =>
    labelled(label, excerpt ? excerptRows(excerpt, maxLines, width, style) : []);
  const outputRows = wasCutShort(failed)
    ? quote('printed', output, MAX_CUT_SHORT_LINES)
    : quote('output', output, MAX_INPUT_LINES);
  const rows = [
    ...quote(isCall(failed) ? 'call' : 'input', input, MAX_INPUT_LINES),
    ...labelled('run', transcriptRows(transcript, width, style)),
    ...quote('expected', answer, MAX_CUT_SHORT_LINES),
    ...(difference ? outputRows.map((row, index) => ({ ...row, line: index + 1 })) : outputRows),
    ...(difference ? differenceRows(difference, width, style, output !== undefined || transcript.length > 0) : []),
    ...labelled('stderr', stderrRows(stderr ?? '', width, style)),
    ...labelled('source', location ? sourceRows(location, sources, width, style) : []),
  ];
  const message = failed.rerun ? `${failed.message} (in a second run, alone)` : failed.message;
  return [...messageLines(message, style), ...hint, ...listingLines(rows, style)];
}

function messageLines(message: string, style: TerminalStyle): string[] {
  return fitProse(message, style.columns, MAX_MESSAGE_LINES);
}

/** Leads with the first error and its source, unless the compiler's own message starts with them. */
function compilerLines(result: Result, style: TerminalStyle): string[] {
  const { message = '', sources } = result;
  const { cause, location } = findCompileError(result) ?? {};
  const width = textWidthOf(style, location ? location.line + 1 : 0);
  const quote = (text: string, maxLines: number): ListingRow[] =>
    fitProse(text, width, maxLines).map((line) => ({ text: line }));
  const source = labelled('source', location ? sourceRows(location, sources, width, style) : []);
  const whole = labelled('compiler', quote(message, MAX_COMPILER_LINES));
  const [firstLine = '', ...later] = message.trim().split('\n');
  if (later.length === 0) return listingLines([...whole, ...source], style);
  if (!cause || firstLine.includes(cause)) return listingLines(whole, style);
  const first = quote(firstErrorLine(result) ?? cause, MAX_WRAPPED_LINES);
  return listingLines([...labelled('error', first), ...source, ...whole], style);
}

function fitProse(text: string, width: number, maxLines: number): string[] {
  const lines = proseLines(text)
    .slice(0, maxLines + 1)
    .flatMap((line) => wrap(line, width, maxLines));
  return lines.length > maxLines ? [...lines.slice(0, maxLines - 1), '…'] : lines;
}

function excerptRows({ text, cut }: Excerpt, maxLines: number, width: number, style: TerminalStyle): ListingRow[] {
  const lines = plainLines(cut ? `${text}…` : text);
  if (lines.length === 0) return [{ text: dim('(empty)', style) }];
  const shown = lines.length > maxLines ? lines.slice(0, maxLines / 2) : lines;
  const rows = shown.map((line) => ({ text: shortenEnd(line, width) }));
  if (shown === lines) return rows;
  return [...rows, { text: dim(cut ? '… and more' : `… ${counted(lines.length - shown.length, 'more line')}`, style) }];
}

function stderrRows(stderr: string, width: number, style: TerminalStyle): ListingRow[] {
  const start = findSanitizerReport(stderr);
  const lines = proseLines(stderr.slice(Math.max(0, start))).filter((line) => line.trim() !== '');
  if (start >= 0) {
    // The start of a sanitizer's report matters, and each frame ends with its file and line.
    const texts = lines.slice(0, MAX_STDERR_LINES).flatMap((line) => wrap(line, width, MAX_WRAPPED_LINES));
    return [...texts, ...(lines.length > MAX_STDERR_LINES ? [dim('…', style)] : [])].map((text) => ({ text }));
  }
  const rows = lines.slice(-MAX_STDERR_LINES).map((line) => ({ text: shortenEnd(line, width) }));
  return lines.length > rows.length ? [{ text: dim('…', style) }, ...rows] : rows;
}

function sourceRows(
  { file, line }: NonNullable<CaseResult['location']>,
  sources: Result['sources'],
  width: number,
  style: TerminalStyle,
): ListingRow[] {
  const lines = proseLines(sources?.find(({ path }) => path === file)?.text ?? '');
  if (lines[line - 1] === undefined) return [];
  return [line - 1, line, line + 1].flatMap((number) => {
    const source = lines[number - 1];
    if (source === undefined) return [];
    const text = shortenEnd(source, width - 2);
    return { line: number, text: number === line ? bad(`> ${text}`, style) : dim(text && `  ${text}`, style) };
  });
}
