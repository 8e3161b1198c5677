import { classMessages } from '../../../messages/pages/class.ts';
import { studentLabel } from '../../../model/class/named.ts';
import type { Report } from '../../../model/report/report.ts';
import { countFiles, fileCountsOf, filesOf, isDryRun } from '../../shared/class-outline.ts';
import { noteLine } from '../../shared/notes.ts';
import type { Section } from '../../shared/outline.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, type Markup, problemName } from '../markup.ts';
import { rateFigure, spreadFigure } from './figures.ts';
import { attentionSection, glanceSection, mistakesSection, movedSection } from './overview.ts';
import { pairEntries } from './pair.ts';
import { createOwnerMarker, nothingMatches, section } from './parts.ts';

/** The sections above the table of students. */
export function overviewSections(report: Report, view: View = {}): HtmlContent {
  return [glanceSection, mistakesSection, attentionSection, movedSection, notesSection].map((render) =>
    render(report, view),
  );
}

/** The notes that the teacher gave. They are folded, because a marked class has many. */
function notesSection(report: Report, view: View): HtmlContent {
  const say = classMessages(view);
  const ownedBy = createOwnerMarker(report);
  const items = (report.students ?? []).flatMap((student) =>
    (student.notes ?? []).map(
      (note) => html`<li${ownedBy([student.id])}><b>${studentLabel(student)}</b> ${noteLine(note)}</li>`,
    ),
  );
  if (items.length === 0) return undefined;
  const list = html`<details><summary>${say.showNotes(items.length)}</summary><ul class="files" tabindex="0">${items}</ul></details>`;
  return section('notes', say.givenNotes, [list, nothingMatches(view)]);
}

export function scoresSection(report: Report, sections: readonly Section[], view: View = {}): HtmlContent {
  const say = classMessages(view);
  const spread = spreadFigure(report, view);
  const rates = sections.map((one) => rateFigure(one, view)).filter(Boolean);
  const ranking =
    rates.length > 0 && html`<div class="figures">${rates}</div><p><small>${say.unreachedNote}</small></p>`;
  return (spread || ranking) && section('scores', say.scores, [spread, ranking]);
}

export function similaritySection(report: Report, view: View = {}): HtmlContent {
  if (!report.similarity) return undefined;
  const say = classMessages(view);
  const { pairs, notes } = report.similarity;
  const lead = pairs.length > 0 ? [say.forReview, say.passagesLead] : [say.noPairs];
  const content = html`${[lead.join(' '), ...notes].map((text) => html`<p class="facts">${text}</p>`)}
    <div class="pairs">${pairEntries(report, view)}</div>
    ${pairs.length > 0 && nothingMatches(view)}`;
  return section('similar', `${say.similar} (${pairs.length})`, content);
}

export function filesSection(report: Report, view: View = {}): HtmlContent {
  const { assignment } = report;
  if (!assignment) return undefined;
  const say = classMessages(view);
  const lists = (['unmatched', 'ignored', 'used'] as const).map((fate) => {
    const files = filesOf(report, fate).map(({ path, student, reason }) => {
      return html`<li>${path} <small>${[student, reason].filter(Boolean).join(' · ')}</small></li>`;
    });
    return (
      files.length > 0 &&
      html`<details><summary>${say.fates[fate](countFiles(filesOf(report, fate)))}</summary><ul class="files" tabindex="0">${files}</ul></details>`
    );
  });
  const facts = [assignment.input, say.layout(assignment.layout), fileCountsOf(report, view)].join(' · ');
  return section('files', say.files, html`<p class="facts">${facts}</p>${lists}`);
}

export function classLinks(report: Report, sections: readonly Section[], view: View = {}): Markup {
  const say = classMessages(view);
  const link = (id: string, label: HtmlContent): Markup => html`<a href="#${id}">${label}</a>`;
  return html`<p class="links">
    ${report.mistakes && !isDryRun(report) && link('mistakes', say.mistakes)}
    ${link('students', say.roster)}
    ${sections.length > 0 && link('scores', say.scores)}
    ${report.similarity && link('similar', say.similar)}
    ${sections.map(({ problem }, index) => link(`problem-${index}`, problemName(problem)))}
    ${report.assignment && link('files', say.files)}
  </p>`;
}
