import { find } from './elements.ts';

const PAGE_ROWS = 10;
/** How many rows down and columns across each key moves the focus. */
const MOVES: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** Tab stops once in a grid, on its first heading. Arrow keys move within it, and Enter or Space acts as a click. */
export function addGridNavigation(table: HTMLTableElement, activate: (cell: HTMLTableCellElement) => void): void {
  const firstHeading = find('.headings th', table);
  table.role = 'grid';
  firstHeading.tabIndex = 0;
  const focus = (cell: HTMLElement): void => {
    if (cell !== firstHeading) cell.tabIndex = -1;
    cell.focus();
  };
  table.addEventListener('click', (event) => {
    const cell = cellOf(event);
    if (!cell) return;
    focus(cell);
    activate(cell);
  });
  table.addEventListener('keydown', (event) => {
    const cell = cellOf(event);
    const move = MOVES[event.key];
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    if (move) focus(neighbourOf(cell, move, table));
    else if (event.key === 'Enter' || event.key === ' ') activate(cell);
    else return;
    event.preventDefault();
  });
}

export function isMove({ key }: KeyboardEvent): boolean {
  return key in MOVES;
}

export function cellOf({ target }: Event): HTMLTableCellElement | null {
  return target instanceof Element ? target.closest('.headings th, tbody th, tbody td') : null;
}

function neighbourOf(
  cell: HTMLTableCellElement,
  [down, across]: readonly [number, number],
  table: HTMLTableElement,
): HTMLTableCellElement {
  const rows = [...table.querySelectorAll<HTMLTableRowElement>('.headings, tbody tr:not([hidden])')];
  const row = nearest(rows, rows.findIndex((candidate) => candidate.contains(cell)) + down);
  return nearest([...(row?.cells ?? [])], cell.cellIndex + across) ?? cell;
}

function nearest<Item>(items: readonly Item[], index: number): Item | undefined {
  return items[Math.max(0, Math.min(items.length - 1, index))];
}
