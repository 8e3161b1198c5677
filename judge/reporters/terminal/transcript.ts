import type { TranscriptPart } from '../../model/report/report.ts';
import { spanText, type TranscriptSpan, textBeforeDifference, transcriptLines } from '../shared/transcript.ts';
import type { ListingRow } from './listing.ts';
import { bad, dim, strong, type TerminalStyle } from './style.ts';
import { shortenEnd, shortenStart, spaces, widthOf } from './width.ts';

const MAX_LINES = 12;
const LINES_AFTER_DIFFERENCE = 2;

/** Shows the lines of a run up to its first difference, or else its last lines. */
export function transcriptRows(parts: readonly TranscriptPart[], width: number, style: TerminalStyle): ListingRow[] {
  const lines = transcriptLines(parts);
  const marked = lines.findIndex((line) => line.some(({ differs }) => differs));
  const end = marked < 0 ? lines.length : Math.max(MAX_LINES, marked + 1 + LINES_AFTER_DIFFERENCE);
  const start = Math.max(0, Math.min(end, lines.length) - MAX_LINES);
  const texts = [
    ...(start > 0 ? [dim('…', style)] : []),
    ...lines.slice(start, end).flatMap((line) => showLine(line, width, style)),
    ...(end < lines.length ? [dim('…', style)] : []),
    ...(parts.some(({ typed }) => typed) ? [dim('(‹…› was typed)', style)] : []),
  ];
  return texts.map((text) => ({ text }));
}

function showLine(line: readonly TranscriptSpan[], width: number, style: TerminalStyle): string[] {
  const whole = line.map(spanText).join('');
  const before = textBeforeDifference(line);
  if (before === undefined) {
    if (widthOf(whole) > width) return [shortenEnd(whole, width)];
    return [line.map((span) => (span.typed ? strong(spanText(span), style) : span.text)).join('')];
  }
  const rest = whole.slice(before.length);
  const head = shortenStart(before, Math.max(Math.floor(width / 2), width - widthOf(rest) - 1));
  const column = widthOf(head);
  return [head + bad(shortenEnd(rest, width - column), style), spaces(column) + strong(bad('^', style), style)];
}
