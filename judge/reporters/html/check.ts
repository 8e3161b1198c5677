import { checkMessages } from '../../messages/pages/check.ts';
import type { CheckRecord } from '../../model/report/check.ts';
import type { Result } from '../../model/report/report.ts';
import { type CheckRow, describeFindings } from '../shared/check.ts';
import type { View } from '../shared/view.ts';
import { SIGNS } from './badge.ts';
import { html, type Markup } from './markup.ts';

/** Lists what `judge check` found, as the command does. */
export function checkFindings(check: CheckRecord, results: readonly Result[], view: View): Markup {
  const rows = describeFindings(check, results, view).map(
    (row) => html`<li>
      <span class="badge ${row.tone}">${row.tone === 'undecided' ? '~' : SIGNS[row.tone]} ${row.label}</span>
      <div><b>${subjectOf(row)}</b>${row.details.map((detail) => html`<p>${detail}</p>`)}</div>
    </li>`,
  );
  return html`<p class="tally">${checkMessages(view).against(check.base)}.</p>
    ${rows.length > 0 && html`<ul class="findings">${rows}</ul>`}`;
}

/** A solution links to the case that got worse, which need not be its first failure. */
function subjectOf({ path, finding }: CheckRow): Markup {
  if (!finding) return html`${path}`;
  const { problem, solution, lostCases, slowdown } = finding;
  const name = lostCases[0]?.name ?? slowdown?.caseName;
  const address = new URLSearchParams({ problem, solution, ...(name !== undefined && { case: name }) });
  return html`<a href="#${address.toString()}">${path}</a>`;
}
