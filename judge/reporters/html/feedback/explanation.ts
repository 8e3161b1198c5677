// One problem's part of a feedback page. Every result here is the student's copy.

import { feedbackMessages } from '../../../messages/pages/feedback.ts';
import { VERDICT_ADVICE } from '../../../messages/pages/verdict-advice.ts';
import type { CaseResult, Result } from '../../../model/report/report.ts';
import { isRedacted } from '../../../model/report/result.ts';
import { factsLine, lostGroupNotes, wholeAnswerTitle } from '../../shared/feedback.ts';
import { failuresOf, faultsOf } from '../../shared/feedback-summary.ts';
import { plainLines } from '../../shared/plain-text.ts';
import { hintsOf } from '../../shared/student-copy.ts';
import { type View, verdictName } from '../../shared/view.ts';
import { caseDetails } from '../details.ts';
import { caseData, caseOutcome, hintPart } from '../evidence/case.ts';
import { messageWithSource } from '../evidence/compile-error.ts';
import { listing } from '../evidence/rows.ts';
import { splitSources } from '../evidence/source.ts';
import { warningsPart } from '../evidence/warnings.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';
import { caseGroups } from './case-groups.ts';

/** `worth` is the problem's points in the assignment. */
export function explanation(result: Result, worth: number, view: View): Markup {
  const messages = feedbackMessages(view);
  const failures = failuresOf(result);
  const shown = failures.filter((run) => !isRedacted(run));
  const [first, ...others] = shown;
  const sources = splitSources(result, first?.location, view);
  // The hints of all the failures are shown together, each once.
  const bare = (run: CaseResult): CaseResult => ({ ...run, cached: false, hint: undefined });
  const otherDetails = others.map((run) => [caseDetails(bare(run), result, view), wholeAnswer(run, view)]);
  return html`<div class="details">
    ${first?.sample === false && html`<p class="facts">${messages.revealed}</p>`}
    ${first ? caseOutcome(bare(first), result, view) : hiddenFailure(failures[0], view)}
    ${messageWithSource(result, sources.failing, view)}
    ${first && [caseData(first, view), wholeAnswer(first, view)]}
    ${hintsOf(failures).map((hint) => hintPart(hint, view))}
    ${warningsPart(result, view)}
    ${others.length > 0 && fold(messages.moreFailures(others.length), otherDetails)}
    ${advice(result, view)}
    ${worth !== result.maxScore && result.cases.length > 0 && html`<small>${messages.scaled(result.maxScore, worth)}</small>`}
    ${caseGroups(result, view)}
    ${result.verdict === 'AC' && result.sources ? fold(messages.source, sources.others) : sources.others}
    <small>${factsLine(result, view)}</small>
  </div>`;
}

function wholeAnswer({ wholeAnswer: answer }: CaseResult, view: View): HtmlContent {
  if (!answer) return undefined;
  const lines = listing(plainLines(answer.text), { cut: answer.cut, view });
  return html`<details class="whole-answer"><summary>${wholeAnswerTitle(answer, view)}</summary>${lines}</details>`;
}

function hiddenFailure(run: CaseResult | undefined, view: View): HtmlContent {
  if (!run) return undefined;
  return html`<section class="outcome unexpected">
    <h3>${run.name}: <b>${run.verdict} ${verdictName(run.verdict, view)}</b></h3>
    <p>${feedbackMessages(view).dataHidden}</p>
  </section>`;
}

function advice(result: Result, view: View): HtmlContent {
  const faults = faultsOf([...failuresOf(result), result]);
  if (faults.length === 0) return undefined;
  const paragraphs = faults.map((fault) => {
    const { meaning, steps } = VERDICT_ADVICE[view.lang ?? 'en'][fault];
    return html`<p><b>${verdictName(fault, view)} (${fault}).</b> ${meaning}</p>
      <ul>${steps.map((step) => html`<li>${step}</li>`)}</ul>`;
  });
  return html`<section class="advice">
    <h3>${feedbackMessages(view).whatToTry}</h3>${paragraphs}${lostGroupNotes(result, view).map((note) => html`<p>${note}</p>`)}
  </section>`;
}

/** The style sheet opens such a part for printing. */
function fold(title: string, content: HtmlContent): Markup {
  return html`<details class="printed"><summary>${title}</summary><div class="details">${content}</div></details>`;
}
