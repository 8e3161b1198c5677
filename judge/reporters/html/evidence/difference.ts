import { detailsMessages } from '../../../messages/pages/details.ts';
import type { Difference, DifferenceSide } from '../../../model/report/report.ts';
import { plainData, plainText } from '../../shared/plain-text.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';
import { keepEnd, keepStart } from './clip.ts';
import { ELLIPSIS, listing, midLine } from './rows.ts';

const LINE_BREAK = html`<i>↵</i>`;
/** A line up to this long is shown whole. */
const SHORT_LINE = 72;
/** Of a longer line, this many characters are shown on each side of the difference: about one row on a phone. */
const CONTEXT = 14;
const LONGEST_WORD = 40;

/** Shows the answer beside the output, each marked at the first difference. */
export function sideBySide({ expected, actual }: Difference, view: View = {}, outputTitle?: string): Markup {
  const words = detailsMessages(view);
  const show = [expected, actual].some(isOnLongLine) ? longLine : shortLines;
  return html`<div class="difference">
    <section class="expected"><h4>${words.expected}</h4>${show(expected, view)}</section>
    <section class="unexpected"><h4>${outputTitle ?? words.output}</h4>${show(actual, view)}</section>
  </div>`;
}

function splitLines({ before, after }: DifferenceSide) {
  const earlier = linesOf(before);
  const head = earlier.at(-1)?.endsWith('\n') ? '' : (earlier.pop() ?? '');
  const [tail = '', ...later] = linesOf(after);
  return { earlier, head, tail, later };
}

function isOnLongLine(side: DifferenceSide): boolean {
  const { head, tail } = splitLines(side);
  return head.length + tail.length > SHORT_LINE;
}

/** Marks from the difference to the end of its line, and shows the lines around it. */
function shortLines(side: DifferenceSide, view: View): Markup {
  const { earlier, head, tail, later } = splitLines(side);
  const startsMidLine = side.cutBefore && earlier.length > 0;
  const whole = earlier.slice(Number(startsMidLine));
  const differing = [side.cutBefore && !startsMidLine && ELLIPSIS, visible(head), mark(tail, view)];
  const lines = [...whole.map(nearbyLine), differing, ...later.map(nearbyLine)];
  const cut = side.cutAfter && (later.at(-1)?.length ?? 0) <= SHORT_LINE;
  return listing(lines, { first: side.line - whole.length, marked: side.line, cut });
}

function nearbyLine(line: string): HtmlContent {
  return line.length > SHORT_LINE ? [visible(keepStart(line, 2 * CONTEXT)), ELLIPSIS] : visible(line);
}

/** Marks only the word that differs, among a few of its neighbours. More would hide it among rows that are the same. */
function longLine(side: DifferenceSide, view: View): Markup {
  const { earlier, tail, head: upToDifference } = splitLines(side);
  const wordStart = /(?<=^|[\s,])[^\s,]{1,20}$/.exec(upToDifference)?.[0] ?? '';
  const head = upToDifference.slice(0, upToDifference.length - wordStart.length);
  const word = keepStart(/^(?:[^\s,]+|,|\s+)/.exec(tail)?.[0] ?? '', LONGEST_WORD);
  const shownHead = keepEnd(head, CONTEXT);
  const rest = tail.slice(word.length);
  const shownRest = keepStart(rest, CONTEXT);
  const isCutBefore = shownHead !== head || (side.cutBefore && earlier.length === 0);
  const marked = word === '' ? [visible(wordStart), mark('', view)] : mark(wordStart + word, view);
  const line = [isCutBefore && ELLIPSIS, visible(shownHead), marked, visible(shownRest)];
  const cut = shownRest !== rest || (side.cutAfter && !tail.endsWith('\n'));
  return listing([line], { first: side.line, marked: side.line, cut });
}

function mark(text: string, view: View): Markup {
  return html`<mark>${text === '' ? html`<i>${detailsMessages(view).end}</i>` : visible(text)}</mark>`;
}

/** Splits text into lines that keep their line breaks. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Spaces stay spaces so that they can be copied. The style sheet draws a dot on each. */
function visible(line: string): HtmlContent {
  return line.split(/( +|[\t\r\n])/).map((piece) => {
    if (piece === '\n') return LINE_BREAK;
    if (piece === '\t' || piece === '\r') return html`<i>${plainText(piece)}</i>`;
    return piece.startsWith(' ') ? html`<span class="spaces">${piece}</span>` : midLine(plainData(piece));
  });
}
