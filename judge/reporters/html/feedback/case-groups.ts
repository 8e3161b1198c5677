import { groupBy } from '../../../model/group-by.ts';
import type { CaseResult, Result } from '../../../model/report/report.ts';
import { hasFailed } from '../../../model/report/result.ts';
import { formatBytes, formatTime } from '../../../model/units.ts';
import { feedbackMessages } from '../../messages/feedback.ts';
import { NO_SCORE } from '../../shared/class-outline.ts';
import { creditNote } from '../../shared/outline.ts';
import { type View, verdictName } from '../../shared/view.ts';
import { toneOf } from '../badge.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';

/** Lists the cases by group. The failures are in view, and the passes and skips are folded. */
export function caseGroups(result: Result, view: View): HtmlContent {
  if (result.cases.length === 0) return undefined;
  const messages = feedbackMessages(view);
  const byGroup = groupBy(result.cases, ({ group }) => group);
  for (const { name, includes } of result.groups) if (includes && !byGroup.has(name)) byGroup.set(name, []);
  const groups = [...byGroup];
  const titleOf = (name: string | null): string => {
    if (name === null) return messages.noPoints;
    if (result.groups.length > 1) return messages.group(name);
    return groups.length > 1 ? messages.cases : messages.allCases;
  };
  const parts = groups.map(([name, cases]) => {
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
      <h3 class="heading"><span>${titleOf(name)}</span>${points && html`<span class="score">${points.score ?? NO_SCORE}<small> / ${points.maxScore}</small></span>`}</h3>
      ${points?.includes && html`<p><small>${messages.includes(points.includes)}</small></p>`}
      ${caseTable(cases.filter(hasFailed), result, view)}
      ${counts.length > 0 && folded}
    </section>`;
  });
  return html`<div>${parts}</div>`;
}

/** A report does not say how a group is scored. A group that has 0 although some cases did not fail needs them all. */
export function lostGroupsNote({ groups, cases }: Result, view: View): HtmlContent {
  const { oneFailureLosesGroup, oneFailureLosesAll, lostThroughIncluded } = feedbackMessages(view);
  const failed = new Set(cases.filter(hasFailed).map(({ group }) => group));
  const notAllFailed = new Set(cases.filter((run) => !hasFailed(run)).map(({ group }) => group));
  const lost = groups
    .filter(({ name, score, maxScore }) => score === 0 && maxScore > 0 && failed.has(name) && notAllFailed.has(name))
    .map(({ name }) => name);
  const ownNotes = lost.length === 0 ? [] : [groups.length > 1 ? oneFailureLosesGroup(lost) : oneFailureLosesAll];
  const includedNotes = groups.flatMap(({ name, score, maxScore, includes = [] }) => {
    const causes = includes.filter((one) => failed.has(one));
    return causes.length > 0 && score !== null && score < maxScore ? [lostThroughIncluded(name, causes)] : [];
  });
  return [...ownNotes, ...includedNotes].map((note) => html`<p>${note}</p>`);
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
