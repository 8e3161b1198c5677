/** This is twice the number of rows that are visible at once. grid.css has the same number. */
const BATCH_ROWS = 40;

/**
 * Laying out a whole class takes seconds, so a row is not laid out until the reader scrolls near it.
 * Call the returned function after rows have been moved or hidden.
 */
export function showRowsLazily(scroller: HTMLElement, body: HTMLTableSectionElement): () => void {
  let limit = BATCH_ROWS;
  const matching = (): HTMLTableRowElement[] => [...body.rows].filter((row) => !row.hidden);
  const refresh = (): void => {
    for (const [index, row] of matching().entries()) row.classList.toggle('waiting', index >= limit);
  };
  const reach = (rows: number): void => {
    if (rows <= limit) return;
    limit = rows;
    refresh();
  };
  scroller.addEventListener('scroll', () => {
    const isNearEnd = scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight;
    if (isNearEnd && limit < matching().length) reach(limit + BATCH_ROWS);
  });
  body.addEventListener('focusin', () => {
    reach(matching().findIndex((row) => row.matches(':focus-within')) + BATCH_ROWS / 2);
  });
  // The browser's own search finds only rows that are laid out.
  addEventListener('keydown', ({ code, ctrlKey, metaKey }) => {
    if (code === 'KeyF' && (ctrlKey || metaKey)) reach(body.rows.length);
  });
  refresh();
  return refresh;
}
