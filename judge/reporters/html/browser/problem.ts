import type { CaseResult, Result } from '../../../model/report/report.ts';
import { notableCase } from '../../../model/report/result.ts';
import { formatBytes, formatTime } from '../../../model/units.ts';
import { plainText } from '../../shared/plain-text.ts';
import type { View } from '../../shared/view.ts';
import { RESULT_HEADINGS } from '../grid.ts';
import { type MatrixRow, matrixOf, wasMeasured } from '../matrix.ts';
import { setUpChart } from './chart.ts';
import type { OpenDetails } from './dialog.ts';
import { find } from './elements.ts';
import { addGridNavigation, cellOf, isMove } from './keyboard.ts';
import { splitWhenPrinted } from './printed-grid.ts';
import { showRowsLazily } from './row-window.ts';
import { sortRows, toggleSort } from './sort.ts';

/** Searching the page for each problem's link would take seconds among a thousand problems. */
const LINKS = new Map(
  [...document.querySelectorAll<HTMLAnchorElement>('a[href^="#problem-"]')].map((link) => [link.hash, link]),
);

interface ProblemControls {
  /** Shows the rows that match, and returns them. */
  readonly filter: (matches: (row: MatrixRow) => boolean) => readonly MatrixRow[];
}

/** Adds sorting, filtering and details to one problem's grid and chart. */
export function setUpProblem(
  section: HTMLElement,
  results: readonly Result[],
  open: OpenDetails,
  view: View,
): ProblemControls {
  const matrix = matrixOf(results);
  const table = find<HTMLTableElement>('table.grid', section);
  const body = find<HTMLTableSectionElement>('tbody', table);
  const lines = [...body.rows];
  const refreshRows = showRowsLazily(find('.scroller', section), body);
  const canvas = section.querySelector('.chart');
  const rowOf = (cell: Element | null): MatrixRow | undefined =>
    matrix.rows[lines.findIndex((line) => line.contains(cell))];
  let shown = matrix.rows;
  let picked: MatrixRow | undefined;

  const drawChart = canvas && setUpChart(canvas, matrix, open, view);
  const draw = (): void => drawChart?.(shown, picked);
  const point = (cell: Element | null): void => {
    const row = rowOf(cell);
    if (row && cell instanceof HTMLTableCellElement) cell.title ||= describe(runAt(cell, row));
    if (row === picked) return;
    picked = row;
    draw();
  };
  const sortBy = (heading: HTMLTableCellElement): void => {
    const descending = toggleSort(heading, table);
    const figure = section.querySelector('[value=memory]:checked') ? 'memoryBytes' : 'cpuMs';
    const sorted = sortRows(matrix.rows, { column: heading.cellIndex, descending, figure });
    body.append(...sorted.flatMap((row) => lines[matrix.rows.indexOf(row)] ?? []));
    refreshRows();
  };

  addGridNavigation(table, (cell) => {
    const row = rowOf(cell);
    if (row) open(row.result, runAt(cell, row) ?? notableCase(row.result));
    else sortBy(cell);
  });
  // This avoids mouseover, which also fires when the keyboard scrolls rows under a pointer that is not moving.
  table.addEventListener('mousemove', (event) => point(cellOf(event)));
  // This avoids focusin, which also fires when the details close.
  table.addEventListener('keydown', (event) => isMove(event) && point(document.activeElement));
  for (const type of ['mouseleave', 'focusout']) table.addEventListener(type, () => point(null));
  splitWhenPrinted(section, table, matrix.columns.length);

  return {
    filter(matches) {
      shown = matrix.rows.filter(matches);
      for (const [index, row] of matrix.rows.entries()) lines[index]?.toggleAttribute('hidden', !matches(row));
      refreshRows();
      section.hidden = shown.length === 0;
      LINKS.get(`#${section.id}`)?.toggleAttribute('inert', section.hidden);
      draw();
      return shown;
    },
  };
}

function runAt({ cellIndex }: HTMLTableCellElement, { runs }: MatrixRow): CaseResult | undefined {
  return runs[cellIndex - RESULT_HEADINGS.length];
}

function describe(run: CaseResult | undefined): string {
  if (!wasMeasured(run)) return '';
  return plainText(`${run.name}: ${run.verdict}, ${formatTime(run.cpuMs)}, ${formatBytes(run.memoryBytes)}`);
}
