import { feedbackMessages } from '../../../messages/pages/feedback.ts';
import type { CaseResult, Result } from '../../../model/report/report.ts';
import { hasFailed } from '../../../model/report/result.ts';
import { formatBytes, formatTime } from '../../../model/units.ts';
import { NO_SCORE } from '../../shared/class-outline.ts';
import { titledGroupsOf } from '../../shared/feedback.ts';
import { creditNote } from '../../shared/outline.ts';
import { type View, verdictName } from '../../shared/view.ts';
import { toneOf } from '../badge.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';

/** Lists the cases by group. The failures are in view, and the passes and skips are folded. */
export function caseGroups(result: Result, view: View): HtmlContent {
  if (result.cases.length === 0) return undefined;
  const messages = feedbackMessages(view);
  const parts = titledGroupsOf(result, view).map(({ name, title, cases }) => {
    const points = result.groups.find((group) => group.name === name);
    const passed = cases.filter(({ verdict }) => verdict === 'AC').length;
    const skipped = cases.filter(({ verdict }) => verdict === 'SKIP').length;
    const counts = [passed > 0 && messages.passed(passed), skipped > 0 && messages.skipped(skipped)].filter(Boolean);
    const folded = html`<details>
      <summary>${counts.join(', ')}</summary>
      ${caseTable(
        cases.filter((run) => !hasFailed(run)),
        result,
        view,
      )}
      ${skipped > 0 && html`<small>${messages.whySkipped}</small>`}
    </details>`;
    return html`<section class="case-group">
      <h3 class="heading"><span>${title}</span>${points && html`<span class="score">${points.score ?? NO_SCORE}<small> / ${points.maxScore}</small></span>`}</h3>
      ${points?.includes && html`<p><small>${messages.includes(points.includes)}</small></p>`}
      ${caseTable(cases.filter(hasFailed), result, view)}
      ${counts.length > 0 && folded}
    </section>`;
  });
  return html`<div>${parts}</div>`;
}

function caseTable(cases: readonly CaseResult[], result: Result, view: View): HtmlContent {
  const row = (run: CaseResult): Markup => html`<tr>
    <td>${run.name}${run.sample && html` <small>${feedbackMessages(view).sample}</small>`}</td>
    <td class="${toneOf(run, result)}">${verdictName(run.verdict, view)}${creditNote(run, view)}</td>
    <td>${run.verdict === 'SKIP' ? NO_SCORE : formatTime(run.cpuMs)}</td>
    <td>${run.verdict === 'SKIP' ? NO_SCORE : formatBytes(run.memoryBytes)}</td>
  </tr>`;
  return cases.length > 0 && html`<table>${cases.map(row)}</table>`;
}
