import { resultsByStudent } from '../../../model/class/named.ts';
import type { Similarity } from '../../../model/class/similarity.ts';
import type { Result } from '../../../model/report/report.ts';
import { notableCase } from '../../../model/report/result.ts';
import { counted } from '../../../model/units.ts';
import { plainText } from '../../shared/plain-text.ts';
import { pairListings } from '../class/pair.ts';
import type { OpenDetails } from './dialog.ts';
import { fill, find } from './elements.ts';
import { addGridNavigation } from './keyboard.ts';
import { showRowsLazily } from './row-window.ts';
import { compareKeys, toggleSort } from './sort.ts';

/** Shows the students whose row text and results match, and returns a text that counts them. */
type FilterRoster = (matches: (text: string, results: readonly Result[]) => boolean) => string;

/** Adds sorting, filtering and details to the table of students. */
export function setUpRoster(section: HTMLElement, results: readonly Result[], open: OpenDetails): FilterRoster {
  const table = find<HTMLTableElement>('table', section);
  const body = find<HTMLTableSectionElement>('tbody', table);
  const lines = [...body.rows];
  const refreshRows = showRowsLazily(find('.scroller', section), body);
  // The ids in the page went through `plainText`, so the ids that are looked up must too.
  const resultsOf = resultsByStudent(
    results.map((result) => ({ ...result, student: plainText(result.student ?? '') })),
  );
  const ownedBy = (line: HTMLElement | null): readonly Result[] => resultsOf(line?.dataset.student ?? '');

  addGridNavigation(table, (cell) => {
    if (body.contains(cell)) {
      const result = ownedBy(cell.parentElement).find(({ problem }) => plainText(problem) === cell.dataset.problem);
      if (result) open(result, notableCase(result));
      return;
    }
    const descending = toggleSort(cell, table);
    const keyed = lines.map((line) => ({ line, key: keyOf(line.cells[cell.cellIndex]) }));
    body.append(...keyed.sort((a, b) => compareKeys(a.key, b.key, descending)).map(({ line }) => line));
    refreshRows();
  });

  return (matches) => {
    const kind = find<HTMLSelectElement>('#kind').value;
    for (const line of lines) {
      const text = [...line.cells].map(({ textContent }) => textContent).join(' ');
      line.hidden = !((kind === '' || line.dataset.kinds?.split(' ').includes(kind)) && matches(text, ownedBy(line)));
    }
    refreshRows();
    const count = lines.filter(({ hidden }) => !hidden).length;
    find('.no-match', section).hidden = count > 0;
    return count < lines.length ? `${count} of ${counted(lines.length, 'student')}` : '';
  };
}

/** A pair's code is laid out when it is opened. */
export function setUpPairs({ pairs, listings }: Similarity): void {
  for (const [index, element] of document.querySelectorAll('.pair').entries()) {
    const pair = pairs[index];
    const show = (): void => pair && fill(find('.difference', element), pairListings(pair, listings));
    element.addEventListener('toggle', show, { once: true });
  }
}

function keyOf(cell: HTMLTableCellElement | undefined): string | number | undefined {
  const key = cell?.dataset.key;
  if (key === undefined) return cell?.textContent || undefined;
  return key === '' ? undefined : Number(key);
}
