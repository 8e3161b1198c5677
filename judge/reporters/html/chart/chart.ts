import { reportMessages } from '../../../messages/pages/report.ts';
import { hasFailed } from '../../../model/report/result.ts';
import { formatTime } from '../../../model/units.ts';
import { nameOf } from '../../shared/outline.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';
import { type Matrix, type MatrixRow, wasMeasured } from '../matrix.ts';
import { axes } from './axes.ts';
import { type Scale, scaleOf } from './scale.ts';

/** Each line has a shape as well as a colour. With more lines than shapes, the chart draws one band. */
const SHAPES = [
  'm-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0',
  'm-3-3h6v6h-6z',
  'm0-4.5 4.5 7.5h-9z',
  'm0-4.5 4.5 4.5-4.5 4.5-4.5-4.5z',
  'm0 4.5 4.5-7.5h-9z',
  'm-4.5 0 7.5-4.5v9z',
  'm4.5 0-7.5-4.5v9z',
  'm-1.5-4.5h3v9h-3z',
];
export const MAX_LINES = SHAPES.length;
const LIMIT_LABEL_WIDTH = 80;

interface ChartOptions {
  readonly width: number;
  /** The rows that pass the reader's filter. */
  readonly shown: readonly MatrixRow[];
  /** The row that the reader points at. */
  readonly picked?: MatrixRow;
  /** The rows that the reader chose in the chart. They stand out until they are chosen again. */
  readonly chosen?: readonly MatrixRow[];
  readonly view: View;
}

/** Draws the CPU time of each case. */
export function chart(matrix: Matrix, { width, shown, picked, chosen = [], view }: ChartOptions): Markup {
  const messages = reportMessages(view);
  const scale = scaleOf(matrix, width);
  const measured = matrix.rows.filter(({ runs }) => runs.some(wasMeasured));
  const shownRows = new Set(shown);
  const candidates = measured.filter((row) => shownRows.has(row));
  const crowded = measured.length > SHAPES.length;
  const marked = [...new Set(picked ? [...chosen, picked] : chosen)].filter((row) => candidates.includes(row));
  const lines = candidates.length > SHAPES.length ? marked.slice(-MAX_LINES) : candidates;
  const banded = candidates.length > SHAPES.length ? candidates : measured;
  const styleOf = (row: MatrixRow): number => (crowded ? lines : measured).indexOf(row);
  const isFaded = (row: MatrixRow): boolean => marked.length > 0 && !marked.includes(row);
  return html`
    <svg class="plot" viewBox="0 0 ${width} ${scale.height}" role="img" aria-label="${messages.chartLabel}">
      ${axes(matrix, scale)}
      ${crowded && band(matrix, banded, scale)}
      ${limitLines(matrix, scale, view)}
      ${lines.map((row) => line(row, matrix.rows.indexOf(row), styleOf(row), isFaded(row), scale))}
    </svg>
    <ul class="legend">
      ${lines.map((row) => legendEntry(row, matrix.rows.indexOf(row), styleOf(row), chosen.includes(row)))}
      ${crowded && html`<li>${messages.band(banded.length)}</li>`}
      ${crowded && lines.length === 0 && html`<li class="hint">${messages.bandHint}</li>`}
    </ul>`;
}

/** Languages may have their own limits. The labels are side by side, because the lines may be close together. */
function limitLines({ rows }: Matrix, { left, right, y }: Scale, view: View): HtmlContent {
  const limits = [...new Set(rows.map(({ result }) => result.limits.cpuMs))].sort((a, b) => a - b);
  return limits.map(
    (limit, index) => html`<g class="limit">
      <path d="M${left} ${y(limit)}H${right}"/>
      <text x="${left + 4 + index * LIMIT_LABEL_WIDTH}" y="${y(limit) - 6}">${reportMessages(view).limit(formatTime(limit))}</text>
    </g>`,
  );
}

function band({ columns }: Matrix, rows: readonly MatrixRow[], { x, y }: Scale): Markup {
  const sortedTimes = columns.map((_, column) =>
    rows
      .map(({ runs }) => runs[column])
      .filter(wasMeasured)
      .map(({ cpuMs }) => cpuMs)
      .sort((a, b) => a - b),
  );
  // With only one case the band would have no width, so it gets a point on each side of the case.
  const offsets = columns.length === 1 ? [-0.1, 0.1] : [0];
  const quantile = (share: number): string[] =>
    sortedTimes.flatMap((times, column) => {
      const time = times[Math.round(share * (times.length - 1))];
      return time === undefined ? [] : offsets.map((offset) => `${x(column + offset)} ${y(time)}`);
    });
  const area = (low: number, high: number): Markup =>
    html`<polygon class="band" points="${[...quantile(low), ...quantile(high).reverse()].join(' ')}"/>`;
  return html`${area(0, 1)}${area(0.25, 0.75)}<polyline class="median" points="${quantile(0.5).join(' ')}"/>`;
}

function line({ result, runs }: MatrixRow, index: number, style: number, faded: boolean, { x, y }: Scale): Markup {
  const points = runs.flatMap((run, column) =>
    wasMeasured(run) ? { run, column, at: `${x(column)} ${y(run.cpuMs)}`, joined: wasMeasured(runs[column - 1]) } : [],
  );
  const marks = points.map(
    ({ run, column, at }) => html`<g data-column="${column}">
      <title>${nameOf(result)}, ${run.name}: ${run.verdict}, ${formatTime(run.cpuMs)}</title>
      <circle class="target" r="8" transform="translate(${at})"/>
      ${hasFailed(run) && html`<circle class="ring" r="8" transform="translate(${at})"/>`}
      <path class="mark" d="M${at}${SHAPES[style]}"/>
    </g>`,
  );
  const path = points.map(({ at, joined }) => (joined ? 'L' : 'M') + at).join('');
  return html`<g class="series series-${style}${faded && ' faded'}" data-row="${index}"><path class="line" d="${path}"/>${marks}</g>`;
}

function legendEntry({ result }: MatrixRow, index: number, style: number, isChosen: boolean): Markup {
  return html`<li><button type="button" data-row="${index}" aria-pressed="${String(isChosen)}">
    <svg class="series-${style}" viewBox="-12 -6 24 12" aria-hidden="true">
      <path class="line" d="M-12 0h24"/><path class="mark" d="M0 0${SHAPES[style]}"/>
    </svg>
    ${nameOf(result)}
  </button></li>`;
}
