import { type Change, type Comparison, DIRECTIONS } from '../model/compare.ts';
import { counted } from '../model/units.ts';
import { caseMovesOf, changesSummaryOf, scoreMoveOf, toneOf, verdictMoveOf } from './changes.ts';
import { COMMENT_BYTES, fitText } from './fit.ts';
import { codeSpan, ICONS, tableRow } from './markdown-text.ts';
import type { View } from './view.ts';

/** What got worse comes first, and is the last to be left out. */
export function renderMarkdownChanges(comparison: Comparison, view: View, maxBytes: number = COMMENT_BYTES): string {
  const changes = comparison.changes.toSorted(
    (a, b) => DIRECTIONS.indexOf(a.direction) - DIRECTIONS.indexOf(b.direction),
  );
  return fitText(maxBytes, changes.length, (most) => {
    const table = [
      tableRow(['', 'Change', 'Solution', 'Verdict', 'Score', 'Cases']),
      '|---|---|---|---|--:|---|',
      ...changes.slice(0, most).map((change) => changeRow(change, view)),
    ];
    const blocks = [
      '# What moved',
      `**${changesSummaryOf(comparison)}**`,
      ...comparison.caveats.map((caveat) => `> **Note:** ${caveat}`),
      ...(most > 0 ? [table.join('\n')] : []),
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
    codeSpan(change.result.solution),
    verdictMoveOf(change, view),
    scoreMoveOf(change),
    caseMovesOf(change, view).map(codeSpan).join(', '),
  ]);
}
