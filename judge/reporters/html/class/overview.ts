import { classMessages } from '../../../messages/pages/class.ts';
import { spreadOf } from '../../../model/class/statistics.ts';
import type { Report } from '../../../model/report/report.ts';
import { attentionItemsOf, flaggedCasesOf } from '../../shared/class-attention.ts';
import { describeMistakes } from '../../shared/class-mistakes.ts';
import { isDryRun, movesOf, NO_SCORE } from '../../shared/class-outline.ts';
import { proseLines } from '../../shared/plain-text.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';
import { createOwnerMarker, nothingMatches, section } from './parts.ts';
import { kindsOf } from './roster.ts';

const UNFOLDED_MISTAKES = 5;

/** The mean, and three counts that each filter the roster. */
export function glanceSection(report: Report, view: View): HtmlContent {
  const { students = [] } = report;
  if (students.length === 0 || isDryRun(report)) return undefined;
  const say = classMessages(view);
  const spread = spreadOf(students);
  const kinds = students.flatMap(kindsOf);
  const tallies = (['zero', 'late', 'partial'] as const).map((kind) => {
    const count = kinds.filter((other) => other === kind).length;
    return html`<button type="button" data-kind="${kind}"${count === 0 && ' disabled'}>
      <span>${say.tallies[kind]}</span> <b>${count}</b> <small>${say.tallyNotes[kind]}</small>
    </button>`;
  });
  return html`<section id="glance" aria-label="${say.overview}">
    <div>
      <span>${say.mean}</span> <b>${spread?.mean ?? NO_SCORE} <small>/ ${students[0]?.maxTotal}</small></b>
      <small>${spread ? say.meanNote(spread.median, spread.count) : say.nobodyGraded}</small>
    </div>
    ${tallies}
  </section>`;
}

/** The script adds a student's evidence when a mistake is opened. */
export function mistakesSection(report: Report, view: View): HtmlContent {
  if (!report.mistakes || isDryRun(report)) return undefined;
  const say = classMessages(view);
  const ownedBy = createOwnerMarker(report);
  const items = describeMistakes(report, (text) => html`<code>${text}</code>`, view).map((mistake) => {
    const { problem, students, verdict, sentence, remark, labels } = mistake;
    const names = labels.map((label, at) => html`<span${ownedBy([students[at]])}>${label}</span> `);
    return html`<details class="mistake" data-problem="${problem}" data-case="${mistake.case}"${ownedBy(students)}>
      <summary><span class="badge unexpected">${verdict}</span> ${sentence} <small>· ${problem}${remark && ` · ${remark}`}</small>
        <small class="members">${names}</small></summary>
      <div class="example"></div>
    </details>`;
  });
  if (items.length === 0) return section('mistakes', say.mistakes, html`<p class="facts">${say.noMistakes}</p>`);
  const folded = items.slice(UNFOLDED_MISTAKES);
  const content = html`<p class="facts">${say.mistakesLead}</p>
    ${items.slice(0, UNFOLDED_MISTAKES)}
    ${folded.length > 0 && html`<details class="more"><summary>${say.moreMistakes(folded.length)}</summary>${folded}</details>`}
    ${nothingMatches(view)}`;
  return section('mistakes', `${say.mistakes} (${items.length})`, content);
}

export function attentionSection(report: Report, view: View): HtmlContent {
  const say = classMessages(view);
  const ownedBy = createOwnerMarker(report);
  const entry = (kind: string, subject: string, text: string, student?: string): Markup =>
    html`<li${ownedBy([student])}><span class="badge error">${kind}</span><b>${subject}</b><span>${proseLines(text).join(' ')}</span></li>`;
  const items = [
    ...flaggedCasesOf(report, view).map(({ subject, rate }) =>
      entry(say.kinds.case, subject, `${say.nearlyEveryoneFails(rate)} ${say.checkTheCase}`),
    ),
    ...attentionItemsOf(report, view).map(({ kind, subject, fix, student }) =>
      entry(say.kinds[kind], subject, fix, student),
    ),
  ];
  const content = html`<ul class="attention-items" tabindex="0">${items}</ul>${nothingMatches(view)}`;
  return items.length > 0 && section('attention', `${say.attention} (${items.length})`, content);
}

export function movedSection(report: Report, view: View): HtmlContent {
  const ownedBy = createOwnerMarker(report);
  const moves = movesOf(report, view).map(
    ({ student, subject, move }) => html`<li${ownedBy([student])}>${subject} <b>${move}</b></li>`,
  );
  const content = html`<ul class="moves" tabindex="0">${moves}</ul>${nothingMatches(view)}`;
  return moves.length > 0 && section('moved', `${classMessages(view).moved} (${moves.length})`, content);
}
