import type { Difference, DifferenceSide } from '../../model/report/report.ts';
import { plainData } from '../shared/plain-text.ts';
import { type ListingRow, labelled } from './listing.ts';
import { bad, dim, good, type Paint, strong, type TerminalStyle } from './style.ts';
import { shortenEnd, shortenStart, spaces, widthOf } from './width.ts';

const SPACE_SIGN = '·';
const LINE_BREAK_SIGN = '↵';
const END_SIGN = '(end of output)';

/** The line that holds the first difference, split where the difference starts. */
interface SplitLine {
  readonly head: string;
  readonly tail: string;
  readonly ended: boolean;
}

/** Shows the output's last correct lines unless it `isShownWhole`, then the two lines that differ, one above the other, and a caret. */
export function differenceRows(
  { expected, actual }: Difference,
  width: number,
  style: TerminalStyle,
  isShownWhole = false,
): ListingRow[] {
  const wanted = splitLine(expected);
  const got = splitLine(actual);
  // Both lines are cut at the same width, so that the difference stays in one column.
  const headWidth = Math.max(Math.floor(width / 2), width - Math.max(widthOf(wanted.tail), widthOf(got.tail)));
  const show = ({ head, tail, ended }: SplitLine, paint: Paint): { text: string; caret: ListingRow } => {
    const start = shortenStartAtGap(head, headWidth);
    const column = widthOf(start);
    const text = start + (ended ? dim : paint)(shortenEndAtGap(tail, width - column), style);
    return { text, caret: { text: spaces(column) + strong(bad('^', style), style) } };
  };
  const above = show(wanted, good);
  const below = show(got, bad);
  return [
    ...labelled('output', isShownWhole ? [] : earlierRows(actual, width, style)),
    { label: 'expected', line: expected.line, text: above.text },
    ...(above.caret.text === below.caret.text || wanted.ended ? [] : [above.caret]),
    { label: 'got', line: actual.line, text: below.text },
    below.caret,
  ];
}

/** Half of a number reads as another number, so a cut word is left out where a whole one stays beside it. */
function shortenStartAtGap(text: string, width: number): string {
  const short = shortenStart(text, width);
  return short === text ? text : short.replace(/^…\S{1,20}(?= +\S)/, '…');
}

function shortenEndAtGap(text: string, width: number): string {
  const short = shortenEnd(text, width);
  return short === text ? text : short.replace(/(?<=\S +)\S{1,20}…$/, '…');
}

function splitLine({ before, after, cutBefore, cutAfter }: DifferenceSide): SplitLine {
  const start = (cutBefore && !before.includes('\n') ? '…' : '') + before.slice(before.lastIndexOf('\n') + 1);
  const [rest = '', ...laterLines] = after.split('\n');
  const head = plainData(start);
  if (after === '') return { head, tail: END_SIGN, ended: true };

  // The line is escaped as a whole, because a CI command could start before the split and end after it.
  const tail = plainData(start + rest)
    .slice(head.length)
    .replace(/^ +|(?<! ) +$/g, (run) => SPACE_SIGN.repeat(run.length));
  if (laterLines.length === 0) return { head, tail: cutAfter ? `${tail}…` : tail, ended: false };
  return { head, tail: rest.trim() === '' ? tail + LINE_BREAK_SIGN : tail, ended: false };
}

function earlierRows({ line, before, cutBefore }: DifferenceSide, width: number, style: TerminalStyle): ListingRow[] {
  const lines = `${cutBefore ? '…' : ''}${before}`.split('\n').slice(0, -1);
  return lines.map((text, index) => ({
    line: line - lines.length + index,
    text: dim(shortenEnd(plainData(text), width), style),
  }));
}
