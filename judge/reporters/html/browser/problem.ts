import type { CaseResult, Result } from '../../../model/report/report.ts';
import { notableCase } from '../../../model/report/result.ts';
import { formatBytes, formatTime } from '../../../model/units.ts';
import { plainText } from '../../shared/plain-text.ts';
import { chart } from '../chart/chart.ts';
import { RESULT_HEADINGS } from '../grid.ts';
import { matrixOf, type Row, wasMeasured } from '../matrix.ts';
import { fill, find } from './elements.ts';
import { cellOf, steerGrid } from './keyboard.ts';
import { sortRows, toggleSort } from './order.ts';
import { windowRows } from './row-window.ts';
import type { OpenDetails } from './sheet.ts';

const MIN_CHART_WIDTH = 240;

interface LiveProblem {
  /** Shows the rows that match, and returns them. */
  readonly filter: (matches: (row: Row) => boolean) => readonly Row[];
}

/** Ties one problem's grid and chart to its results. */
export function enlivenProblem(section: HTMLElement, results: readonly Result[], open: OpenDetails): LiveProblem {
  const matrix = matrixOf(results);
  const table = find<HTMLTableElement>('table', section);
  const body = find<HTMLTableSectionElement>('tbody', table);
  const lines = [...body.rows];
  const refreshWindow = windowRows(find('.scroller', section), body);
  const canvas = section.querySelector('.chart');
  const rowOf = (cell: Element | null): Row | undefined => matrix.rows[lines.findIndex((line) => line.contains(cell))];
  let shown = matrix.rows;
  let picked: Row | undefined;
  let width = 0;

  const draw = (): void => {
    if (canvas && width >= MIN_CHART_WIDTH) fill(canvas, chart(matrix, { width, shown, picked }));
  };
  const point = (event: Event): void => {
    const cell = event.type === 'mouseleave' ? document.activeElement : cellOf(event);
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
    refreshWindow();
  };

  // Not mouseover, which also fires when the keys scroll rows under a pointer at rest.
  for (const type of ['mousemove', 'mouseleave', 'focusin']) table.addEventListener(type, point);
  steerGrid(table, (cell) => {
    const row = rowOf(cell);
    if (row) open(row.result, runAt(cell, row) ?? notableCase(row.result));
    else sortBy(cell);
  });
  const resizing = new ResizeObserver(([entry]) => {
    const newWidth = Math.round(entry?.contentRect.width ?? 0);
    if (newWidth === width) return;
    width = newWidth;
    requestAnimationFrame(draw);
  });
  if (canvas) resizing.observe(canvas);

  return {
    filter(matches) {
      shown = matrix.rows.filter(matches);
      for (const [index, row] of matrix.rows.entries()) lines[index]?.toggleAttribute('hidden', !matches(row));
      refreshWindow();
      find('.no-match', section).hidden = shown.length > 0;
      draw();
      return shown;
    },
  };
}

function runAt({ cellIndex }: HTMLTableCellElement, { runs }: Row): CaseResult | undefined {
  return runs[cellIndex - RESULT_HEADINGS.length];
}

function describe(run: CaseResult | undefined): string {
  if (!wasMeasured(run)) return '';
  return plainText(`${run.name}: ${run.verdict}, ${formatTime(run.cpuMs)}, ${formatBytes(run.memoryBytes)}`);
}
