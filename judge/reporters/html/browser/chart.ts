import { reportMessages } from '../../../messages/pages/report.ts';
import { nameOf } from '../../shared/outline.ts';
import type { View } from '../../shared/view.ts';
import { chart, MAX_LINES } from '../chart/chart.ts';
import { html } from '../markup.ts';
import { type Matrix, type MatrixRow, wasMeasured } from '../matrix.ts';
import type { OpenDetails } from './dialog.ts';
import { fill } from './elements.ts';

const MIN_CHART_WIDTH = 240;

export type DrawChart = (shown: readonly MatrixRow[], picked: MatrixRow | undefined) => void;

/** Fits a chart to the window, and lets the reader choose its solutions and open its points. */
export function setUpChart(canvas: Element, matrix: Matrix, open: OpenDetails, view: View): DrawChart {
  const menu = document.createElement('select');
  let shown = matrix.rows;
  let picked: MatrixRow | undefined;
  let chosen: readonly MatrixRow[] = [];
  let width = 0;

  const draw = (): void => {
    if (width < MIN_CHART_WIDTH) return;
    const drawn = document.createElement('div');
    fill(drawn, chart(matrix, { width, shown, picked, chosen, view }));
    // A legend that has not changed stays, because the focus may be on its way there.
    for (const [index, part] of [...drawn.children].entries()) {
      const old = canvas.children[index];
      if (!old) canvas.append(part);
      else if (!old.isEqualNode(part)) old.replaceWith(part);
    }
  };
  // The legend has no room for more solutions than there are lines, so a menu lists them.
  const fillMenu = (): void => {
    const rows = shown.filter(({ runs }) => runs.some(wasMeasured));
    const options = rows.map((row) => html`<option value="${matrix.rows.indexOf(row)}">${nameOf(row.result)}</option>`);
    fill(menu, html`<option value="">${menu.ariaLabel ?? ''}</option>${options}`);
    if (rows.length <= MAX_LINES) menu.remove();
    else if (!menu.isConnected) canvas.before(menu);
  };
  const choose = (row: MatrixRow | undefined, isChosen: boolean): void => {
    chosen = [...chosen.filter((other) => other !== row), ...(row && isChosen ? [row] : [])].slice(-MAX_LINES);
    draw();
  };

  menu.ariaLabel = reportMessages(view).addLine;
  menu.addEventListener('change', () => {
    if (menu.value !== '') choose(matrix.rows[Number(menu.value)], true);
    menu.value = '';
  });
  canvas.addEventListener('click', ({ target }) => {
    if (!(target instanceof Element)) return;
    const index = target.closest<HTMLElement>('[data-row]')?.dataset.row;
    const row = matrix.rows[Number(index)];
    const run = row?.runs[Number(target.closest<SVGElement>('[data-column]')?.dataset.column)];
    if (!row) return;
    if (run) return open(row.result, run);
    choose(row, !chosen.includes(row));
    (canvas.querySelector<HTMLElement>(`button[data-row="${index}"]`) ?? menu).focus({ preventScroll: true });
  });

  const resizing = new ResizeObserver(([entry]) => {
    const newWidth = Math.round(entry?.contentRect.width ?? 0);
    if (newWidth === width) return;
    width = newWidth;
    requestAnimationFrame(draw);
  });
  // Measuring a folded chart would make the browser lay out its whole problem.
  const fold = canvas.closest('details');
  if (fold) fold.addEventListener('toggle', () => resizing.observe(canvas), { once: true });
  else resizing.observe(canvas);

  return (newShown, newPicked) => {
    const isFiltered = newShown !== shown;
    [shown, picked] = [newShown, newPicked];
    if (isFiltered) fillMenu();
    draw();
  };
}
