import { reportMessages } from '../../messages/pages/report.ts';
import { cacheUseOf, limitsOf, type Section } from '../shared/outline.ts';
import type { View } from '../shared/view.ts';
import { chart } from './chart/chart.ts';
import { grid } from './grid.ts';
import { type HtmlContent, html, type Markup, problemName, webLink } from './markup.ts';
import { type Matrix, matrixOf, wasMeasured } from './matrix.ts';
import { statementFold } from './statement/fold.ts';

/** With more cases, times and memory would not fit on a laptop's screen, so the grid starts with verdicts alone. */
const MAX_CASES_WITH_FIGURES = 20;
/** The chart has this width until the page's script redraws it to fit the window. */
const CHART_WIDTH = 1100;
const CELL_CHOICES = ['verdict', 'time', 'memory', 'all'] as const;

export function problemSection(section: Section, index: number, approximate: boolean, view: View): Markup {
  return html`<section class="problem" id="problem-${index}">${problemParts(section, index, approximate, view, false)}</section>`;
}

/** The chart of a folded problem is left to the page's script, which draws it when the reader opens the fold. */
export function problemParts(
  { problem, results }: Section,
  index: number,
  approximate: boolean,
  view: View,
  isFolded = true,
): Markup {
  const messages = reportMessages(view);
  const matrix = matrixOf(results);
  const facts = [
    messages.limits(limitsOf(results).join('; ')),
    messages.caseCount(matrix.columns.length),
    cacheUseOf(results, view),
  ];
  return html`
    <header>
      <div>
        <h2>${webLink(problemName(problem), problem.url)}</h2>
        <p class="facts">${facts.filter(Boolean).join(' · ')}</p>
      </div>
      ${cellChoice(index, matrix.columns.length > MAX_CASES_WITH_FIGURES ? 'verdict' : 'all', view)}
    </header>
    ${statementFold(problem, view)}
    ${grid(matrix, approximate, view)}
    ${chartFigure(matrix, view, isFolded)}`;
}

function cellChoice(index: number, chosen: (typeof CELL_CHOICES)[number], view: View): Markup {
  const messages = reportMessages(view);
  const options = CELL_CHOICES.map(
    (value) => html`<label>
      <input type="radio" name="cells-${index}" value="${value}"${value === chosen && ' checked'}>${messages[value]}
    </label>`,
  );
  return html`<div class="choice" role="radiogroup" aria-label="${messages.cellsShow}">${options}</div>`;
}

function chartFigure(matrix: Matrix, view: View, isFolded: boolean): HtmlContent {
  const messages = reportMessages(view);
  if (!matrix.rows.some(({ runs }) => runs.some(wasMeasured))) return undefined;
  return html`<figure>
    <figcaption><b>${messages.chart}</b> <small>· ${messages.chartNote}</small></figcaption>
    <div class="chart">${!isFolded && chart(matrix, { width: CHART_WIDTH, shown: matrix.rows, view })}</div>
  </figure>`;
}
