import { classMessages } from '../../../messages/pages/class.ts';
import type { Similarity } from '../../../model/class/similarity.ts';
import { groupBy } from '../../../model/group-by.ts';
import type { Result } from '../../../model/report/report.ts';
import { notableCase } from '../../../model/report/result.ts';
import { plainText } from '../../shared/plain-text.ts';
import { normalizeForSearch, verdictsOf } from '../../shared/search.ts';
import type { View } from '../../shared/view.ts';
import { followFilter } from './class/follow-filter.ts';
import { setUpMistakes } from './class/mistakes.ts';
import { setUpComparisons } from './class/pairs.ts';
import type { OpenDetails } from './dialog.ts';
import { find } from './elements.ts';
import { addGridNavigation } from './keyboard.ts';
import { showRowsLazily } from './row-window.ts';
import { compareKeys, toggleSort } from './sort.ts';

interface ShownStudents {
  /** Such as "3 of 60 students". It is empty if all are shown. */
  readonly count: string;
  /** The text by which each student was found, by id. */
  readonly texts: ReadonlyMap<string | undefined, string>;
}

/** Shows the students whose row text and results match. */
type FilterRoster = (matches: (text: string, results: readonly Result[]) => boolean) => ShownStudents;

/** Adds sorting, filtering and details to the table of students, and to the sections that are about them. */
export function setUpRoster(
  section: HTMLElement,
  results: readonly Result[],
  open: OpenDetails,
  view: View = {},
): FilterRoster {
  const table = find<HTMLTableElement>('table', section);
  const body = find<HTMLTableSectionElement>('tbody', table);
  const kindChoice = find<HTMLSelectElement>('#kind');
  const lines = [...body.rows];
  const refreshRows = showRowsLazily(find('.scroller', section), body);
  // The ids in the page went through `plainText`, so the ids that are looked up must too.
  const owned = groupBy(results, ({ student }) => plainText(student ?? ''));
  const ownedBy = (line?: HTMLElement | null): readonly Result[] => owned.get(line?.dataset.student ?? '') ?? [];

  setUpMistakes((row) => (lines[row]?.hidden ? [] : ownedBy(lines[row])), view);
  for (const tally of document.querySelectorAll<HTMLElement>('#glance button')) {
    tally.addEventListener('click', () => {
      kindChoice.value = tally.dataset.kind ?? '';
      kindChoice.dispatchEvent(new Event('input', { bubbles: true }));
      kindChoice.focus({ preventScroll: true });
      section.scrollIntoView();
    });
  }
  addGridNavigation(table, (cell) => {
    if (body.contains(cell)) {
      // A cell that belongs to no problem, such as the name, opens the student's first solution.
      const wanted = cell.dataset.problem;
      const result = ownedBy(cell.parentElement).find(({ problem }) => !wanted || plainText(problem) === wanted);
      if (result) open(result, notableCase(result));
      return;
    }
    const descending = toggleSort(cell, table);
    const keyed = lines.map((line) => ({ line, key: keyOf(line.cells[cell.cellIndex]) }));
    body.append(...keyed.sort((a, b) => compareKeys(a.key, b.key, descending)).map(({ line }) => line));
    refreshRows();
  });

  return (matches) => {
    // A whole id means that student alone, even where it is a part of another id, a score or a file's name.
    const typed = find<HTMLInputElement>('#search').value.trim().normalize();
    const own = lines.filter(({ dataset }) => dataset.student?.normalize() === typed);
    const named = own.length > 0 ? own : lines.filter((line) => idsOf(line).includes(normalizeForSearch(typed)));
    const texts = new Map<string | undefined, string>();
    for (const line of lines) {
      const cells = [...line.cells].map(({ textContent }) => textContent);
      const text = [...cells, ...idsOf(line), ...ownedBy(line).flatMap(verdictsOf)].join(' ');
      const isOfKind = kindChoice.value === '' || line.dataset.kinds?.split(' ').includes(kindChoice.value);
      line.hidden = !(isOfKind && (named.length === 0 || named.includes(line)) && matches(text, ownedBy(line)));
      if (!line.hidden) texts.set(line.dataset.student, text);
    }
    refreshRows();
    followFilter(lines);
    const count = lines.filter(({ hidden }) => !hidden).length;
    find('.no-match', section).hidden = count > 0;
    return { count: count < lines.length ? classMessages(view).shownStudents(count, lines.length) : '', texts };
  };
}

export function setUpPairs(similarity: Similarity, view: View = {}): void {
  setUpComparisons(similarity, view);
}

function idsOf({ dataset }: HTMLElement): string[] {
  return [dataset.student, ...JSON.parse(dataset.otherIds ?? '[]')].flatMap((id) => (id ? normalizeForSearch(id) : []));
}

function keyOf(cell: HTMLTableCellElement | undefined): string | number | undefined {
  const key = cell?.dataset.key;
  if (key === undefined) return cell?.textContent || undefined;
  return key === '' ? undefined : Number(key);
}
