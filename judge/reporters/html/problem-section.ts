import { counted } from '../../model/units.ts';
import { cacheUseOf, limitsOf, type Section } from '../shared/outline.ts';
import type { View } from '../shared/view.ts';
import { chart } from './chart/chart.ts';
import { grid } from './grid.ts';
import { type HtmlContent, html, type Markup, problemName, webLink } from './markup.ts';
import { type Matrix, matrixOf, wasMeasured } from './matrix.ts';

/** With more cases, times and memory would not fit on a laptop's screen, so the grid starts with verdicts alone. */
const MAX_CASES_WITH_FIGURES = 20;
/** The chart has this width until the page's script redraws it to fit the window. */
const CHART_WIDTH = 1100;
const CELL_CHOICES = { verdict: 'Verdict', time: 'Time', memory: 'Memory', all: 'All' };

export function problemSection({ problem, results }: Section, index: number, approximate: boolean, view: View): Markup {
  const matrix = matrixOf(results);
  const facts = [
    `Limits: ${limitsOf(results).join('; ')}`,
    counted(matrix.columns.length, 'case'),
    cacheUseOf(results),
  ];
  return html`<section class="problem" id="problem-${index}">
    <header>
      <div>
        <h2>${webLink(problemName(problem), problem.url)}</h2>
        <p class="facts">${facts.filter(Boolean).join(' · ')}</p>
      </div>
      ${cellChoice(index, matrix.columns.length > MAX_CASES_WITH_FIGURES ? 'verdict' : 'all')}
    </header>
    ${grid(matrix, approximate, view)}
    <p class="note no-match" hidden>No solution matches the filter.</p>
    ${chartFigure(matrix)}
  </section>`;
}

function cellChoice(index: number, chosen: keyof typeof CELL_CHOICES): Markup {
  const options = Object.entries(CELL_CHOICES).map(
    ([value, label]) => html`<label>
      <input type="radio" name="cells-${index}" value="${value}"${value === chosen && ' checked'}>${label}
    </label>`,
  );
  return html`<div class="choice" role="radiogroup" aria-label="Cells show">${options}</div>`;
}

function chartFigure(matrix: Matrix): HtmlContent {
  if (!matrix.rows.some(({ runs }) => runs.some(wasMeasured))) return undefined;
  return html`<figure>
    <figcaption><b>CPU time by case</b> <small>· log scale · a ring marks a failure</small></figcaption>
    <div class="chart">${chart(matrix, { width: CHART_WIDTH, shown: matrix.rows })}</div>
  </figure>`;
}
