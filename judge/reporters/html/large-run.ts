import { reportMessages } from '../../messages/pages/report.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { expectationOf } from '../../model/report/result.ts';
import { rerunCommand, smallestFailure } from '../shared/large-run.ts';
import { nameOf, needsExplaining, type Section } from '../shared/outline.ts';
import { proseLines } from '../shared/plain-text.ts';
import type { View } from '../shared/view.ts';
import { resultBadge } from './badge.ts';
import { caseDetails } from './details.ts';
import { listing } from './evidence/rows.ts';
import { html, type Markup, problemName } from './markup.ts';
import { problemParts } from './problem-section.ts';

/** The problems with a failure come first, with its evidence. Every grid is folded, so that the page opens quickly. */
export function largeRunSections(report: Report, sections: readonly Section[], view: View): Markup {
  const messages = reportMessages(view);
  const parts = (section: Section, index: number): Markup =>
    problemParts(section, index, report.machine.approximate, view);
  const failed = [...sections.entries()].filter(([, { results }]) => results.some(needsExplaining));
  const others = [...sections.entries()].filter(([, { results }]) => !results.some(needsExplaining));
  const failedSections = failed.map(
    ([index, section]) => html`<section class="problem failed" id="problem-${index}">
      <h2>${problemName(section.problem)}</h2>
      ${section.results.filter(needsExplaining).map((result) => failure(result, report, view))}
      <details><summary>${messages.grid}</summary>${parts(section, index)}</details>
    </section>`,
  );
  const folds = others.map(([index, section]) => {
    const shown = section.results.find((result) => expectationOf(result) !== 'expected') ?? section.results[0];
    return html`<details class="problem" id="problem-${index}">
      <summary>${shown && resultBadge(shown, view)} ${problemName(section.problem)}</summary>
      ${parts(section, index)}
    </details>`;
  });
  return html`${failedSections}
    ${folds.length > 0 && html`<section class="folded"><h2>${messages.problemsWithoutFailure}</h2>${folds}</section>`}`;
}

function failure(result: Result, report: Report, view: View): Markup {
  const run = smallestFailure(result);
  return html`<article class="details">
    <p>${resultBadge(result, view)} <b>${nameOf(result)}</b></p>
    ${result.message && listing(proseLines(result.message))}
    ${run && caseDetails(run, result, view)}
    <p>${reportMessages(view).seeAgain} <code class="command">${rerunCommand(result, report)}</code></p>
  </article>`;
}
