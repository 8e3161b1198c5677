import type { CheckRecord } from '../../model/report/check.ts';
import type { Result } from '../../model/report/report.ts';
import { counted } from '../../model/units.ts';
import { describeFindings, summarizeCheck } from '../shared/check.ts';
import type { View } from '../shared/view.ts';
import { COMMENT_BYTES, codeSpan, fitText, ICONS, tableRow } from './text.ts';

export function renderMarkdownCheck(
  check: CheckRecord,
  results: readonly Result[],
  view: View,
  maxBytes: number = COMMENT_BYTES,
): string {
  const rows = describeFindings(check, results, {}, view).map(({ label, tone, path, details }) =>
    tableRow([tone === 'undecided' ? '' : ICONS[tone], label, codeSpan(path), details.map(codeSpan).join(', ')]),
  );
  return fitText(maxBytes, rows.length, (most) => {
    const table = [tableRow(['', 'Finding', 'What', 'Details']), '|---|---|---|---|', ...rows.slice(0, most)];
    const rest = most < rows.length ? `\nThere is no room for ${counted(rows.length - most, 'more row')}.\n` : '';
    return `# Check\n\n**${summarizeCheck(check, {}).text}**\n${most > 0 ? `\n${table.join('\n')}\n` : ''}${rest}`;
  });
}
