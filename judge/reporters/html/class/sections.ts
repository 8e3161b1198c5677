import { type CaseRate, caseRatesOf, spreadOf } from '../../../model/class/statistics.ts';
import type { Report } from '../../../model/report/report.ts';
import * as outline from '../../shared/class-outline.ts';
import type { Section } from '../../shared/outline.ts';
import { proseLines } from '../../shared/plain-text.ts';
import { type HtmlContent, html, type Markup, problemName } from '../markup.ts';
import { pairListings } from './pair.ts';

const BAR_PIXELS = 96;

/** The sections above the table of students: what needs attention, and which grades changed. */
export function overviewSections(report: Report): HtmlContent {
  const items = outline.attentionItemsOf(report).map(({ kind, subject, fix }) => entry(kind, subject, fix));
  const flagged = outline.flaggedCasesOf(report).map(({ subject, rate }) => {
    return entry('case', subject, `Nearly everyone fails it: ${rate}. ${outline.CHECK_THE_CASE}`);
  });
  const moves = outline.movesOf(report).map(({ subject, move }) => html`<li>${subject} <b>${move}</b></li>`);
  const attention = [...flagged, ...items];
  return [
    attention.length > 0 &&
      section(
        'attention',
        `Needs attention (${attention.length})`,
        html`<ul class="attention-items" tabindex="0">${attention}</ul>`,
      ),
    moves.length > 0 &&
      section('moved', `Grades that moved (${moves.length})`, html`<ul class="moves" tabindex="0">${moves}</ul>`),
  ];
}

export function scoresSection(report: Report, sections: readonly Section[]): HtmlContent {
  const figures = [spreadFigure(report), ...sections.map(rateFigure)].filter(Boolean);
  return figures.length > 0 && section('scores', 'Scores and pass rates', html`<div class="figures">${figures}</div>`);
}

export function similaritySection(report: Report): HtmlContent {
  if (!report.similarity) return undefined;
  const { pairs, listings, notes } = report.similarity;
  const namesOf = outline.createPairNamer(report);
  const items = pairs.map((pair, index) => {
    const [left, right] = namesOf(pair);
    return html`<details class="pair"${index === 0 && ' open'}>
      <summary><b>${outline.percent(pair.similarity)}</b> ${left} <small>and</small> ${right} <small>· ${pair.problem}</small></summary>
      <div class="difference">${index === 0 && pairListings(pair, listings)}</div>
    </details>`;
  });
  const lead =
    pairs.length > 0 ? `${outline.FOR_REVIEW} Matching passages are marked.` : 'No two solutions are notably alike.';
  const content = html`<p class="facts">${[lead, ...notes].join(' ')}</p><div class="pairs">${items}</div>`;
  return section('similar', `Similar pairs (${pairs.length})`, content);
}

export function filesSection(report: Report): HtmlContent {
  const { assignment } = report;
  if (!assignment) return undefined;
  const lists = (['unmatched', 'ignored', 'used'] as const).map((fate) => {
    const files = outline.filesOf(report, fate).map(({ path, student, reason }) => {
      return html`<li>${path} <small>${[student, reason].filter(Boolean).join(' · ')}</small></li>`;
    });
    return (
      files.length > 0 &&
      html`<details><summary>${files.length} ${fate}</summary><ul class="files" tabindex="0">${files}</ul></details>`
    );
  });
  const facts = `${assignment.input} · ${assignment.layout} layout · ${outline.fileCountsOf(report)}`;
  return section('files', 'Files', html`<p class="facts">${facts}</p>${lists}`);
}

export function classLinks(report: Report, sections: readonly Section[]): Markup {
  const link = (id: string, label: HtmlContent): Markup => html`<a href="#${id}">${label}</a>`;
  return html`<p class="links">
    ${link('students', 'Students')}
    ${sections.length > 0 && link('scores', 'Scores and pass rates')}
    ${report.similarity && link('similar', 'Similar pairs')}
    ${sections.map(({ problem }, index) => link(`problem-${index}`, problemName(problem)))}
    ${report.assignment && link('files', 'Files')}
  </p>`;
}

function section(id: string, title: string, content: Markup): Markup {
  return html`<section class="problem" id="${id}"><header><h2>${title}</h2></header>${content}</section>`;
}

function entry(kind: string, subject: string, text: string): Markup {
  return html`<li><span class="badge error">${kind}</span><b>${subject}</b><span>${proseLines(text).join(' ')}</span></li>`;
}

function spreadFigure({ students = [] }: Report): HtmlContent {
  const spread = spreadOf(students);
  if (!spread) return undefined;
  const tallest = Math.max(...spread.bands.map(({ count }) => count));
  const bars = spread.bands.map(({ label, count }) => {
    return html`<li title="${label}: ${count}"><b>${count || ''}</b>${bar(count / tallest)}<small>${label.replace(/–.*/, '')}</small></li>`;
  });
  return html`<figure>
    <figcaption><b>Spread of totals</b> <small>· ${spread.count} graded · ${outline.spreadText(spread)}</small></figcaption>
    <ol class="spread">${bars}</ol>
  </figure>`;
}

function rateFigure({ problem, results }: Section): HtmlContent {
  const rates = caseRatesOf(results);
  if (rates.length === 0) return undefined;
  const row = (
    rate: CaseRate,
  ): Markup => html`<li${rate.flagged && html` class="flagged"`} title="${rate.name}: ${outline.rateText(rate)}">
    <span>${rate.flagged && '! '}${rate.name}</span>
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><rect width="${(rate.passed / (rate.ran || 1)).toFixed(3)}" height="1"/></svg>
    <span>${rate.ran > 0 ? outline.percent(rate.passed / rate.ran) : outline.NO_SCORE}</span>
    <small>${rate.passed}/${rate.ran}</small>
  </li>`;
  return html`<figure>
    <figcaption><b>${problemName(problem)}</b> <small>· pass rate of each case, among those who reached it</small></figcaption>
    <ol class="rates">${rates.map(row)}</ol>
  </figure>`;
}

/** The Content-Security-Policy allows no style attribute, so a bar is an SVG with a height attribute. */
function bar(share: number): Markup {
  return html`<svg height="${Math.ceil(share * BAR_PIXELS)}" aria-hidden="true"></svg>`;
}
