// Markup that explains a result's verdict. It is built in the browser on demand, and in Node for feedback pages.

import { type DetailsMessages, detailsMessages } from '../../messages/pages/details.ts';
import type { CaseResult, Result } from '../../model/report/report.ts';
import { expectationOf } from '../../model/report/result.ts';
import { missedScoreOf, nameOf } from '../shared/outline.ts';
import type { View } from '../shared/view.ts';
import { resultBadge } from './badge.ts';
import { caseData, caseOutcome } from './evidence/case.ts';
import { messageWithSource } from './evidence/compile-error.ts';
import { splitSources } from './evidence/source.ts';
import { warningsPart } from './evidence/warnings.ts';
import { html, type Markup } from './markup.ts';
import type { FinalScore } from './packing.ts';

/** Shows a result, and the evidence of one of its cases. */
export function details(result: Result, run: CaseResult | undefined, view: View, final?: FinalScore): Markup {
  const words = detailsMessages(view);
  const facts = [
    describeExpectation(result, words, view),
    words.problem(result.problem),
    result.student !== undefined && result.solution,
    result.machine !== undefined && words.timedOn(result.machine),
    result.language,
    ...describeScore(result, final ?? result, words),
  ];
  const sources = splitSources(result, run?.location, view);
  return html`<article class="details">
    <header>
      <h2>${nameOf(result)}</h2>
      <p class="facts">${resultBadge(result, view)} ${facts.filter(Boolean).join(' · ')}</p>
    </header>
    ${run && caseOutcome(run, result, view)}
    ${messageWithSource(result, sources.failing, view)}
    ${run && caseData(run, view)}
    ${warningsPart(result, view)}
    ${sources.others}
  </article>`;
}

export function caseDetails(run: CaseResult, result: Result, view: View): Markup {
  return html`${caseOutcome(run, result, view)}${caseData(run, view)}`;
}

function describeExpectation(result: Result, words: DetailsMessages, view: View): string | false {
  const expectation = expectationOf(result);
  if (expectation === 'error') return words.judgeError;
  if (result.student === undefined) {
    if (expectation === 'unexpected') return missedScoreOf(result, view) ?? words.expectedVerdicts(result.expected);
    if (!result.finished && result.expectedScore !== undefined) return words.unfinished;
    if (expectation === 'expected' && result.verdict !== 'AC') return words.asExpected;
  }
  return !result.finished && words.unfinished;
}

/** The groups' points add up to the judge's score, so that score is named too where the final one differs. */
function describeScore({ score, maxScore, groups }: Result, final: FinalScore, words: DetailsMessages) {
  const differs = final.score !== score || final.maxScore !== maxScore;
  return [
    final.score === null ? differs && words.noScore : words.points(final.score, final.maxScore),
    final.overridden && words.overridden,
    differs && score !== null && words.judgeScore(score, maxScore),
    ...(groups.length > 1 ? groups.map((group) => `${group.name} ${group.score ?? '–'}/${group.maxScore}`) : []),
  ];
}
