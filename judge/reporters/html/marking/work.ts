// One student's work as the teacher sees it, built from the report's own parts.

import { feedbackMessages } from '../../../messages/pages/feedback.ts';
import { MARKING_MESSAGES } from '../../../messages/pages/marking.ts';
import { messageIn } from '../../../messages/stored.ts';
import { word } from '../../../messages/words.ts';
import type { Mark } from '../../../model/class/class.ts';
import type { Report, Result } from '../../../model/report/report.ts';
import { decidingCase, hasFailed } from '../../../model/report/result.ts';
import { NO_SCORE } from '../../shared/class-outline.ts';
import { findCompileLocation } from '../../shared/compile-error.ts';
import { headingOf } from '../../shared/outline.ts';
import type { View } from '../../shared/view.ts';
import { resultBadge } from '../badge.ts';
import { caseDetails } from '../details.ts';
import { messageWithSource } from '../evidence/compile-error.ts';
import { findGrammar } from '../evidence/grammars.ts';
import { highlightLines } from '../evidence/highlight.ts';
import { warningsPart } from '../evidence/warnings.ts';
import { type HtmlContent, html, problemName } from '../markup.ts';
import type { Listing, Place, ProblemWork } from './protocol.ts';

type SourceFile = NonNullable<Result['sources']>[number];

export interface HandIn {
  readonly mark: Mark;
  readonly result: Result | undefined;
  readonly choices: readonly SourceFile[];
}

const MOST_OTHER_FAILURES = 20;

export function renderWork({ mark, result, choices }: HandIn, problems: Report['problems'], view: View): ProblemWork {
  const fault = result && faultPlaceOf(result);
  const heading = html`<h2>${problemName(headingOf(problems, mark.problem))}</h2>
    ${result && resultBadge(result, view)}
    <b>${mark.score ?? mark.rawScore ?? NO_SCORE}<small> / ${mark.maxScore}</small></b>`;
  const evidence = result ? [failures(result, view), warningsPart(result, view)] : whyNoResult(mark, view);
  return {
    problem: mark.problem,
    headingHtml: heading.source,
    evidenceHtml: html`${evidence}`.source,
    files: result?.sources?.map((file) => listingOf(file, result.language, fault)) ?? [],
    choices: choices.map((file) => listingOf(file, '')),
  };
}

/** The line at which a solution crashed or did not compile. */
export function faultPlaceOf(result: Result): Place | undefined {
  return decidingCase(result.cases)?.location ?? findCompileLocation(result);
}

function failures(result: Result, view: View): HtmlContent {
  const first = decidingCase(result.cases);
  const others = result.cases.filter((run) => run !== first && hasFailed(run));
  const show = (run: (typeof others)[number]): HtmlContent => caseDetails({ ...run, cached: false }, result, view);
  return [
    messageWithSource(result, undefined, view),
    first && show(first),
    others.length > 0 &&
      html`<details><summary>${MARKING_MESSAGES[view.lang ?? 'en'].otherFailures(others.length)}</summary>
        <div class="details">
          ${others.slice(0, MOST_OTHER_FAILURES).map(show)}
          <p class="facts">${others
            .slice(MOST_OTHER_FAILURES)
            .map(({ name, verdict }) => `${name}: ${verdict}`)
            .join(' · ')}</p>
        </div>
      </details>`,
  ];
}

function whyNoResult(mark: Mark, { lang = 'en' }: View): HtmlContent {
  if (mark.message !== undefined) return html`<p class="note error">${word(messageIn(mark), lang)}</p>`;
  const text = mark.lookedFor ? feedbackMessages({ lang }).notDefined(mark.lookedFor) : undefined;
  return html`<p class="note">${text ?? MARKING_MESSAGES[lang].nothingHandedIn}</p>`;
}

function listingOf({ path, text, cut }: SourceFile, language: string, fault?: Place): Listing {
  const linesHtml = highlightLines(text, findGrammar(path) ? path : language).map((line) => html`${line}`.source);
  return { path, linesHtml, cut, ...(fault?.file === path && { failingLine: fault.line }) };
}
