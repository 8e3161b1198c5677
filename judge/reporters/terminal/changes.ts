import type { Change, Comparison } from '../../model/report/compare.ts';
import { caseMovesOf, changesSummaryOf, gradeMovesOf, scoreMoveOf, toneOf, verdictMoveOf } from '../shared/changes.ts';
import { titleOf } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import { indented, listLines } from './class/lists.ts';
import { noticeLines } from './report.ts';
import { dim, EXPECTATION_STYLES, strong, type TerminalStyle } from './style.ts';
import { shortenMiddle, spaces, wrap } from './width.ts';

const DIRECTION_WIDTH = 'removed '.length;
const MARGIN = spaces(4 + DIRECTION_WIDTH);

/** Renders what changed between two reports. The text ends with a line break. */
export function renderChanges(comparison: Comparison, style: TerminalStyle): string {
  const moves = gradeMovesOf(comparison);
  const lines = [
    ...comparison.changes.flatMap((change) => changeLines(change, style)),
    ...(comparison.changes.length > 0 ? [''] : []),
    ...listLines(
      'Grades that moved',
      moves,
      { most: moves.length, show: ({ subject, move }) => indented(`${subject}: ${move}`, style) },
      style,
    ),
    ...(moves.length > 0 ? [''] : []),
    ...comparison.caveats.flatMap((caveat) => noticeLines('note', caveat, style)),
    strong(changesSummaryOf(comparison), style),
  ];
  return `${lines.join('\n')}\n`;
}

function changeLines(change: Change, style: TerminalStyle): string[] {
  const tone = toneOf(change);
  const { symbol, paint } = tone === 'undecided' ? { symbol: '~', paint: dim } : EXPECTATION_STYLES[tone];
  const room = style.columns - MARGIN.length;
  const path = shortenMiddle(plainText(titleOf(change.result)), room);
  return [
    `  ${paint(`${symbol} ${change.direction.padEnd(DIRECTION_WIDTH)}`, style)}${strong(path, style)}`,
    ...wrap(`${verdictMoveOf(change, style)}; score ${scoreMoveOf(change)}`, room).map((line) => MARGIN + line),
    ...caseMovesOf(change, style).map((move) => MARGIN + dim(shortenMiddle(plainText(move), room), style)),
  ];
}
