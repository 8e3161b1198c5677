/** The document gets this event after the filter has changed which students are shown. */
export const FILTERED = 'students-filtered';

/** The roster's rows, in their first order, of the students whom an element is about. */
export function rowsOf({ dataset }: HTMLElement): number[] {
  return dataset.rows ? dataset.rows.split(' ').map(Number) : [];
}

/** Hides what is about none of the students shown, and marks what names any other student, which is not printed. */
export function followFilter(lines: readonly HTMLTableRowElement[]): void {
  const isFiltered = lines.some(({ hidden }) => hidden);
  const isShown = (row: number): boolean => lines[row]?.hidden === false;
  document.body.classList.toggle('filtered', isFiltered);
  for (const element of document.querySelectorAll<HTMLElement>('[data-rows]')) {
    element.hidden = isFiltered && !rowsOf(element).some(isShown);
    element.classList.toggle('names-others', !rowsOf(element).every(isShown));
  }
  for (const note of document.querySelectorAll<HTMLElement>('.nothing-matches')) {
    note.hidden = note.parentElement?.querySelector('[data-rows]:not([hidden])') !== null;
  }
  for (const fold of document.querySelectorAll<HTMLElement>('#mistakes .more')) {
    fold.hidden = !fold.querySelector('[data-rows]:not([hidden])');
    if (isFiltered) fold.toggleAttribute('open', true);
  }
  // A warning is free text, which may name a student by id or by name.
  const others = lines.filter(({ hidden }) => hidden).flatMap(({ cells }) => [cells[0], cells[1]]);
  for (const note of document.querySelectorAll('.masthead .note')) {
    const text = wordsOf(note);
    const namesOthers = others.some((cell) => cell?.textContent && text.includes(wordsOf(cell)));
    note.classList.toggle('names-others', namesOthers);
  }
  document.dispatchEvent(new Event(FILTERED));
}

/** The words with a space on each side, so that a search finds only whole words. */
function wordsOf({ textContent }: Element): string {
  return ` ${textContent} `.normalize().replace(/[^\p{L}\p{N}]+/gu, ' ');
}
