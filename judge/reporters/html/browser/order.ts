import { type Expectation, expectationOf } from '../../../model/report/result.ts';
import { hasFigures, nameOf } from '../../shared/outline.ts';
import { RESULT_HEADINGS } from '../grid.ts';
import { type Row, wasMeasured } from '../matrix.ts';

type Key = string | number | undefined;

const RANKS: Readonly<Record<Expectation, number>> = { error: 0, unexpected: 1, undecided: 2, expected: 3 };
const KEYS: Readonly<Record<(typeof RESULT_HEADINGS)[number], (row: Row) => Key>> = {
  Solution: ({ result }) => nameOf(result),
  Verdict: ({ result }) => `${RANKS[expectationOf(result)]} ${result.verdict}`,
  Score: ({ result }) => result.score ?? undefined,
  Time: ({ result }) => (hasFigures(result) ? result.cpuMs : undefined),
  Memory: ({ result }) => (hasFigures(result) ? result.memoryBytes : undefined),
};
const collator = new Intl.Collator(undefined, { numeric: true });

export interface Order {
  /** The position of a heading. */
  readonly column: number;
  readonly descending: boolean;
  /** What a case's column is sorted by. */
  readonly figure: 'cpuMs' | 'memoryBytes';
}

export function sortRows(rows: readonly Row[], order: Order): Row[] {
  return rows.toSorted((a, b) => compareKeys(keyOf(a, order), keyOf(b, order), order.descending));
}

/** Rows without a value come last, in either direction. */
export function compareKeys(a: Key, b: Key, descending: boolean): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  const rising = typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
  return descending ? -rising : rising;
}

/** Marks the heading as the one sorted by, and tells whether the order is now descending. */
export function toggleSort(heading: HTMLElement, table: HTMLElement): boolean {
  const descending = heading.ariaSort === 'ascending';
  table.querySelector('[aria-sort]')?.removeAttribute('aria-sort');
  heading.ariaSort = descending ? 'descending' : 'ascending';
  return descending;
}

function keyOf(row: Row, { column, figure }: Order): Key {
  const heading = RESULT_HEADINGS[column];
  if (heading) return KEYS[heading](row);
  const run = row.runs[column - RESULT_HEADINGS.length];
  return wasMeasured(run) ? run[figure] : undefined;
}
