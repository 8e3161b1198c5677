import { RESULT_HEADINGS } from '../grid.ts';

/** This many cases fit across A4 or Letter paper, beside a solution's name and totals. */
const CASES_PER_TABLE = { withFigures: 16, verdictsOnly: 28 };

/** While the page is printed, a grid that is too wide becomes several tables. A table repeats its headings on each sheet. */
export function splitWhenPrinted(section: HTMLElement, table: HTMLTableElement, caseCount: number): void {
  const parts = document.createElement('div');
  parts.className = 'printed-grid';
  addEventListener('beforeprint', () => {
    const most = CASES_PER_TABLE[section.querySelector('[value=verdict]:checked') ? 'verdictsOnly' : 'withFigures'];
    const count = Math.ceil(caseCount / most);
    if (count < 2 || section.hidden) return;
    const size = Math.ceil(caseCount / count);
    parts.replaceChildren(...Array.from({ length: count }, (_, index) => copyCases(table, index * size, size)));
    table.parentElement?.after(parts);
  });
  addEventListener('afterprint', () => parts.remove());
}

function copyCases(table: HTMLTableElement, first: number, count: number): HTMLTableElement {
  const start = RESULT_HEADINGS.length + first;
  const copy = document.createElement('table');
  copy.className = table.className;
  const head = copy.createTHead();
  const body = copy.createTBody();
  for (const row of table.querySelectorAll<HTMLTableRowElement>('tr:not([hidden])')) {
    const line = (table.tHead?.contains(row) ? head : body).insertRow();
    let column = 0;
    for (const cell of row.cells) {
      const end = column + cell.colSpan;
      const span =
        column < RESULT_HEADINGS.length ? cell.colSpan : Math.min(end, start + count) - Math.max(column, start);
      if (span > 0) line.append(Object.assign(cell.cloneNode(true), span !== cell.colSpan && { colSpan: span }));
      column = end;
    }
  }
  return copy;
}
