import { type ClassMessages, classMessages } from '../../../messages/pages/class.ts';
import type { Student } from '../../../model/class/class.ts';
import { resultsByStudent } from '../../../model/class/named.ts';
import { isPartial } from '../../../model/class/statistics.ts';
import { needsAttention } from '../../../model/class/status.ts';
import type { Report, Result } from '../../../model/report/report.ts';
import * as outline from '../../shared/class-outline.ts';
import { headingOf } from '../../shared/outline.ts';
import type { View } from '../../shared/view.ts';
import { resultBadge } from '../badge.ts';
import { type HtmlContent, html, type Markup, problemName } from '../markup.ts';

type Kind = keyof ClassMessages['kinds'];

/** The table of students × problems. The script sorts by a cell's `data-key`, or by its text if it has none. */
export function rosterSection(report: Report, filters: Markup, view: View): Markup {
  const say = classMessages(view);
  const { students = [], problems } = report;
  const ids = outline.problemIdsOf(report);
  const resultsOf = resultsByStudent(report.results);
  const headings = ids.map((id) => problemName(headingOf(problems, id)));
  const rows = students.map((student) => {
    const { id, otherIds, name, status, rawTotal, total } = student;
    const tone = needsAttention(student) ? 'error' : 'undecided';
    const label = outline.statusOf(student, report, view);
    return html`<tr data-student="${id}" data-kinds="${kindsOf(student).join(' ')}"${otherIds && html` data-other-ids="${JSON.stringify(otherIds)}"`}>
      <th scope="row" class="name"${otherIds && html` title="${otherIds.join(', ')}"`}><span>${id}</span></th>
      <td><span class="wrapped">${name}</span></td>
      <td>${status === 'graded' ? html`<small>${label}</small>` : html`<span class="badge ${tone}">${label}</span>`}</td>
      ${ids.map((problem) => markCell(student, problem, resultsOf(id), report, view))}
      <td class="score" data-key="${total ?? ''}"><b>${scores(rawTotal, total)}</b></td>
      <td class="notes">${outline.notesOf(student, view).join('; ')}</td>
    </tr>`;
  });
  const kinds = students.flatMap(kindsOf);
  const options = [...new Set(kinds)].sort().map((kind) => {
    const label = kind === 'graded' ? outline.statusOf({ status: kind }, report, view) : say.kinds[kind];
    return html`<option value="${kind}">${label} (${kinds.filter((other) => other === kind).length})</option>`;
  });
  return html`<section class="problem" id="students">
    <header>
      <div><h2>${say.roster}</h2><p class="facts">${say.rosterLead}</p></div>
      <select id="kind" aria-label="${say.filterByStatus}"><option value="">${say.allStudents}</option>${options}</select>
    </header>
    ${filters}
    <div class="scroller" data-hint="${say.scrollForScores}"><table class="grid roster" aria-label="${say.rosterLabel}">
      <thead><tr class="headings">
        ${[say.headings.id, say.headings.name, say.headings.status].map((heading) => html`<th scope="col" class="fact">${heading}</th>`)}
        ${headings.map((heading) => html`<th scope="col" class="fact score"><span class="wrapped">${heading}</span></th>`)}
        <th scope="col" class="fact score">${say.totalOf(students[0]?.maxTotal ?? 0)}</th>
        <th scope="col" class="fact">${say.headings.notes}</th>
      </tr></thead>
      <tbody>${rows}</tbody>
    </table></div>
    <p class="note no-match" hidden>${say.noStudent}</p>
  </section>`;
}

/** The choices of the status filter that show this student. */
export function kindsOf(student: Student): Kind[] {
  const { status, late, unlisted, previous, total } = student;
  const kinds: (Kind | false | undefined)[] = [
    status,
    late && 'late',
    total === 0 && 'zero',
    isPartial(student) && 'partial',
    unlisted && 'unlisted',
    previous && 'moved',
    outline.hasOverride(student) && 'overridden',
  ];
  return kinds.flatMap((kind) => kind || []);
}

function markCell(student: Student, problem: string, results: readonly Result[], report: Report, view: View): Markup {
  const mark = outline.markOn(student, problem);
  const result = outline.resultOn(results, problem);
  if (outline.isDryRun(report))
    return html`<td class="score"><span class="wrapped">${mark?.solution ?? outline.stateText(mark, view)}</span></td>`;
  const verdict = result ? resultBadge(result, view) : html`<small>${outline.stateText(mark, view)}</small>`;
  return html`<td class="score" data-key="${mark?.score ?? ''}" data-problem="${problem}">
    ${scores(mark?.rawScore ?? null, mark?.score ?? null)}<span class="outcome-label">${verdict}</span>
  </td>`;
}

function scores(raw: number | null, final: number | null): HtmlContent {
  return [raw !== final && html`<small>${raw ?? outline.NO_SCORE} → </small>`, final ?? outline.NO_SCORE];
}
