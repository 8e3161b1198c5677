import { type Change, type Comparison, DIRECTIONS } from '../../model/report/compare.ts';
import { counted } from '../../model/units.ts';
import { caseMovesOf, changesSummaryOf, gradeMovesOf, scoreMoveOf, toneOf, verdictMoveOf } from '../shared/changes.ts';
import { titleOf } from '../shared/outline.ts';
import type { View } from '../shared/view.ts';
import { COMMENT_BYTES, codeSpan, fitText, ICONS, tableRow } from './text.ts';

/** Solutions that got worse come first, so they are the last to be left out when the text is too long. */
export function renderMarkdownChanges(comparison: Comparison, view: View, maxBytes: number = COMMENT_BYTES): string {
  const changes = comparison.changes.toSorted(
    (a, b) => DIRECTIONS.indexOf(a.direction) - DIRECTIONS.indexOf(b.direction),
  );
  const grades = gradeMovesOf(comparison).map(({ subject, move }) => tableRow([codeSpan(subject), move]));
  return fitText(maxBytes, Math.max(changes.length, grades.length), (most) => {
    const table = [
      tableRow(['', 'Change', 'Solution', 'Verdict', 'Score', 'Cases']),
      '|---|---|---|---|--:|---|',
      ...changes.slice(0, most).map((change) => changeRow(change, view)),
    ];
    const blocks = [
      '# What moved',
      `**${changesSummaryOf(comparison)}**`,
      ...comparison.caveats.map((caveat) => `> **Note:** ${caveat}`),
      ...(grades.length > 0 ? [['| Student | Total |', '|---|---|', ...grades.slice(0, most)].join('\n')] : []),
      ...(most < grades.length ? [`There is no room for ${counted(grades.length - most, 'more grade')}.`] : []),
      ...(most > 0 && changes.length > 0 ? [table.join('\n')] : []),
      ...(most < changes.length ? [`There is no room for ${counted(changes.length - most, 'more change')}.`] : []),
    ];
    return `${blocks.join('\n\n')}\n`;
  });
}

function changeRow(change: Change, view: View): string {
  const tone = toneOf(change);
  return tableRow([
    tone === 'undecided' ? '' : ICONS[tone],
    change.direction,
    codeSpan(titleOf(change.result)),
    verdictMoveOf(change, view),
    scoreMoveOf(change),
    caseMovesOf(change, view).map(codeSpan).join(', '),
  ]);
}
