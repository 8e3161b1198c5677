/// <reference path="../embed.d.ts" />
// A student's feedback page. The code gets only that student's own record and results.

import type { Mark, Status, Student } from '../../../model/class/class.ts';
import { studentLabel } from '../../../model/class/named.ts';
import { redactResult } from '../../../model/report/redact.ts';
import type { CaseResult, Report, Result } from '../../../model/report/report.ts';
import { expectationOf, hasFailed } from '../../../model/report/result.ts';
import { formatBytes, formatTime } from '../../../model/units.ts';
import { hasOverride, NO_SCORE, penaltyText, resultOn } from '../../shared/class-outline.ts';
import { feedbackFileName } from '../../shared/feedback-name.ts';
import { creditNote, headingOf } from '../../shared/outline.ts';
import { proseLines } from '../../shared/plain-text.ts';
import { totalLineLabel, totalLinePoints, totalLinesOf } from '../../shared/total-lines.ts';
import { type View, verdictName } from '../../shared/view.ts';
import { toneOf } from '../badge.ts';
import { caseDetails, part, sourceParts } from '../details.ts';
import { renderPage } from '../document.ts';
import { listing } from '../listing.ts';
import { type HtmlContent, html, type Markup, problemName } from '../markup.ts';
import style from '../styles/feedback.css?embed';

const NO_GRADE: Readonly<Record<Status, string>> = {
  graded: 'Your work has not been judged yet.',
  missing: 'Nothing was graded, because no submission of yours was found. If you handed one in, tell your teacher.',
  empty: 'Nothing was graded, because no solution was found among your files. Ask your teacher what to do.',
  unmarked: 'Your teacher has not given all your marks yet. This is not a zero.',
  ambiguous: 'It is not clear which of your files is the solution. This is not a zero: tell your teacher which it is.',
  error: 'Your work could not be read or judged in full. This is not a zero: your teacher has to look at it first.',
};
const NO_RESULT: Readonly<Record<Mark['state'], string>> = {
  found: 'Your solution has not been judged.',
  absent: 'No solution to this problem was found.',
  ambiguous: 'Several of your files could be the solution, so none was judged.',
  error: 'Your files could not be read or judged.',
};

export function renderFeedback(
  student: Student,
  results: readonly Result[],
  problems: Report['problems'],
  view: View,
): string {
  const { id, status, total, maxTotal, late, comment } = student;
  const penalty = penaltyText(student);
  const remarks = [
    late && (penalty ? `It was late, which takes off ${penalty}.` : 'It was late.'),
    penalty && hasOverride(student) && 'Nothing is taken off a score that your teacher set.',
  ].filter(Boolean);
  const sections = student.marks.map((mark) => {
    const problem = headingOf(problems, mark.problem);
    const result = resultOn(results, mark.problem);
    return html`<section class="problem">
      <header><h2>${problemName(problem)}</h2><b>${mark.score ?? NO_SCORE}<small> / ${mark.maxScore}</small></b></header>
      ${mark.overridden && html`<p class="note">Your teacher set this score.</p>`}
      ${result ? resultPart(redactResult(result), view) : html`<p class="facts">${NO_RESULT[mark.state]}</p>`}
    </section>`;
  });
  const body = html`${feedbackStamp(feedbackFileName(id))}
    <header>
      <p class="facts"><b>Feedback</b> · ${studentLabel(student)}</p>
      <h1>${total === null ? 'No grade' : html`<span>${total}<span class="id"> / ${maxTotal}</span></span>`}</h1>
      ${total === null && html`<p class="note error">${NO_GRADE[status]}</p>`}
      ${remarks.length > 0 && html`<p class="note">${remarks.join(' ')}</p>`}
      ${totalTable(student)}
      ${comment && html`<p class="note comment"><b>Your teacher's comment:</b> ${proseLines(comment).join('\n')}</p>`}
    </header>
    <main>${sections}</main>`;
  return renderPage({ title: `Feedback for ${studentLabel(student)}`, body, style });
}

/** Marks a page as written by the judge. It names the file, so that the judge leaves a renamed copy alone. */
export function feedbackStamp(fileName: string): Markup {
  return html`<!-- judge feedback: ${fileName} -->`;
}

function totalTable(student: Student): HtmlContent {
  const lines = totalLinesOf(student);
  if (lines.length < 2) return undefined;
  const rows = lines.map(
    (line) => html`<tr><td>${totalLineLabel(line, student)}</td><td>${totalLinePoints(line)}</td></tr>`,
  );
  return html`<table class="total">${rows}<tr><th>Total</th><th>${student.total ?? NO_SCORE} / ${student.maxTotal}</th></tr></table>`;
}

function resultPart(result: Result, view: View): Markup {
  const { verdict, limits, groups, cases, message } = result;
  if (verdict === 'JE') {
    return html`<p class="note error">The judge failed on this problem. That is not your fault, and it is not a zero.</p>`;
  }
  if (!result.finished) return html`<p class="note error">Judging did not finish. This is not a zero.</p>`;
  const facts = [
    `Limits: ${formatTime(limits.cpuMs)}, ${formatBytes(limits.memoryBytes)}`,
    `The judge's score: ${result.score ?? NO_SCORE}`,
    ...(groups.length > 1 ? groups.map(({ name, score, maxScore }) => `${name} ${score ?? NO_SCORE}/${maxScore}`) : []),
  ];
  const failedSamples = cases.filter((run) => run.sample && hasFailed(run));
  return html`<div class="details">
    <p class="facts"><span class="badge ${expectationOf(result)}">${verdict} ${verdictName(verdict, view)}</span> ${facts.join(' · ')}</p>
    ${message && part('Compiler', listing(proseLines(message)))}
    ${caseTable(result, view)}
    ${failedSamples.map((run) => caseDetails({ ...run, cached: false }, result, view))}
    ${sourceParts(result, failedSamples[0]?.location)}
    <small>${result.solution.split('/').at(-1)} · ${result.language} · hash ${result.sourceHash}</small>
  </div>`;
}

function caseTable(result: Result, view: View): HtmlContent {
  const { cases } = result;
  if (cases.length === 0) return undefined;
  const row = (run: CaseResult): Markup => html`<tr>
    <td>${run.name}${run.sample && html` <small>sample</small>`}</td>
    <td class="${toneOf(run, result)}">${run.verdict} ${verdictName(run.verdict, view)}${creditNote(run)}</td>
    <td>${run.verdict === 'SKIP' ? NO_SCORE : formatTime(run.cpuMs)}</td>
    <td>${run.verdict === 'SKIP' ? NO_SCORE : formatBytes(run.memoryBytes)}</td>
  </tr>`;
  const remarks = [
    cases.some(({ sample }) => !sample) && 'Only samples show their data.',
    cases.some(({ verdict }) => verdict === 'SKIP') &&
      'A case is skipped once a failure has decided the score of its group.',
  ];
  return html`<div>
    <table><tr><th>Case</th><th>Verdict</th><th>Time</th><th>Memory</th></tr>${cases.map(row)}</table>
    <small>${remarks.filter(Boolean).join(' ')}</small>
  </div>`;
}
