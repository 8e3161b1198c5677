/// <reference path="../embed.d.ts" />
// A student's feedback page. The code gets only that student's own record and results.

import { feedbackMessages } from '../../../messages/pages/feedback.ts';
import type { Mark, Note, Student } from '../../../model/class/class.ts';
import { studentLabel } from '../../../model/class/named.ts';
import type { Report, Result } from '../../../model/report/report.ts';
import { NO_SCORE, resultOn } from '../../shared/class-outline.ts';
import { lateRemark, whyNoGrade } from '../../shared/feedback.ts';
import { feedbackFileName } from '../../shared/feedback-name.ts';
import { isJudged, summaryOf } from '../../shared/feedback-summary.ts';
import { notesOn, notesRemark } from '../../shared/notes.ts';
import { originNotesOf } from '../../shared/origins.ts';
import { headingOf } from '../../shared/outline.ts';
import { proseLines } from '../../shared/plain-text.ts';
import { studentCopyOf } from '../../shared/student-copy.ts';
import { totalLineLabel, totalLinePoints, totalLinesOf } from '../../shared/total-lines.ts';
import type { View } from '../../shared/view.ts';
import { renderPage } from '../document.ts';
import { type HtmlContent, html, type Markup, problemName } from '../markup.ts';
import style from '../styles/feedback.css?embed';
import { explanation } from './explanation.ts';
import { notesPart } from './notes.ts';

interface ProblemPart {
  readonly anchor: string;
  readonly name: Markup;
  readonly mark: Mark;
  readonly notes: readonly Note[];
  readonly result: Result | undefined;
}

export function renderFeedback(
  student: Student,
  results: readonly Result[],
  problems: Report['problems'],
  view: View,
  assignmentTitle?: string,
): string {
  const messages = feedbackMessages(view);
  const { id, total, maxTotal, comment } = student;
  const parts = student.marks.map((mark, index): ProblemPart => {
    const result = resultOn(results, mark.problem);
    const name = problemName(headingOf(problems, mark.problem));
    return {
      anchor: `problem-${index + 1}`,
      name,
      mark,
      notes: notesOn(student, mark.problem),
      result: result && studentCopyOf(result, view),
    };
  });
  const late = lateRemark(student, view);
  const remark = notesRemark(student, view);
  const body = html`${feedbackStamp(feedbackFileName(id))}
    <header>
      <p class="facts">${assignmentTitle && html`<b>${assignmentTitle}</b> · `}<b>${messages.feedback}</b> · ${studentLabel(student)}</p>
      <h1>${total === null ? messages.noGrade : html`<span>${total}<span class="id"> / ${maxTotal}</span></span>`}</h1>
      ${total === null && html`<p class="note error">${whyNoGrade(student, view)}</p>`}
      <ul class="summaries">${parts.map((part) => summaryItem(part, view))}</ul>
      ${late && html`<p class="note">${late}</p>`}
      ${originNotesOf(problems, view).map((note) => html`<p class="note">${note}</p>`)}
      ${totalTable(student, view)}
      ${remark && html`<p class="facts">${remark}</p>`}
      ${comment && html`<p class="note comment"><b>${messages.comment}</b> ${proseLines(comment).map((line) => html`${line}<br>`)}</p>`}
      ${notesPart(notesOn(student), undefined, view)}
    </header>
    <main>${parts.map((part) => problemSection(part, view))}</main>`;
  const title = [assignmentTitle, messages.title(studentLabel(student))].filter(Boolean).join(' · ');
  return renderPage({ title, lang: view.lang, body, style });
}

/** Marks a page as written by the judge. It names the file, so that the judge leaves a renamed copy alone. */
function feedbackStamp(fileName: string): Markup {
  return html`<!-- judge feedback: ${fileName} -->`;
}

function summaryItem({ anchor, name, mark, result }: ProblemPart, view: View): Markup {
  const { tone, sentence, cause } = summaryOf(mark, result, view);
  return html`<li class="${tone}">
    <p class="heading">${result && isJudged(result) ? html`<a href="#${anchor}">${name}</a>` : html`<span>${name}</span>`}${score(mark)}</p>
    <p>${sentence}${mark.overridden && ` ${feedbackMessages(view).overridden}`}</p>
    ${cause && html`<p class="cause">${cause}</p>`}
  </li>`;
}

function problemSection({ anchor, name, mark, notes, result }: ProblemPart, view: View): HtmlContent {
  const judged = result && isJudged(result) && explanation(result, mark.maxScore, view);
  if (!judged && notes.length === 0) return undefined;
  return html`<section class="problem" id="${anchor}">
    <header><h2>${name}</h2>${score(mark)}</header>
    ${notesPart(notes, result, view)}
    ${judged}
  </section>`;
}

function score(mark: Mark): Markup {
  return html`<b class="score">${mark.score ?? NO_SCORE}<small> / ${mark.maxScore}</small></b>`;
}

function totalTable(student: Student, view: View): HtmlContent {
  const lines = totalLinesOf(student);
  if (lines.length < 2) return undefined;
  const rows = lines.map(
    (line) => html`<tr><td>${totalLineLabel(line, student, view)}</td><td>${totalLinePoints(line)}</td></tr>`,
  );
  const total = `${student.total ?? NO_SCORE} / ${student.maxTotal}`;
  return html`<table class="total">${rows}<tr><th>${feedbackMessages(view).total}</th><th>${total}</th></tr></table>`;
}
