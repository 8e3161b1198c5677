import type { Result } from '../../../model/report/report.ts';
import { type Expectation, expectationOf } from '../../../model/report/result.ts';
import { nameOf } from '../../shared/outline.ts';
import { RESULT_HEADINGS } from '../grid.ts';
import type { MatrixRow } from '../matrix.ts';

type SortKey = string | number | undefined;

const RANKS: Readonly<Record<Expectation, number>> = { error: 0, unexpected: 1, undecided: 2, expected: 3 };
const KEYS: Readonly<Record<(typeof RESULT_HEADINGS)[number], (row: MatrixRow) => SortKey>> = {
  solution: ({ result }) => nameOf(result),
  verdict: ({ result }) => `${RANKS[expectationOf(result)]} ${result.verdict}`,
  score: ({ result }) => (result.final ?? result).score ?? undefined,
  time: ({ result }) => figureOf(result, 'cpuMs', result),
  memory: ({ result }) => figureOf(result, 'memoryBytes', result),
};
const collator = new Intl.Collator(undefined, { numeric: true });

export interface SortOrder {
  /** The index of the column to sort by. */
  readonly column: number;
  readonly descending: boolean;
  /** The figure by which a case's column is sorted. */
  readonly figure: 'cpuMs' | 'memoryBytes';
}

export function sortRows(rows: readonly MatrixRow[], order: SortOrder): MatrixRow[] {
  return rows.toSorted((a, b) => compareKeys(keyOf(a, order), keyOf(b, order), order.descending));
}

/** Rows without a value come last, in either direction. */
export function compareKeys(a: SortKey, b: SortKey, descending: boolean): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  const rising = typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
  return descending ? -rising : rising;
}

/** Marks the heading as the sorted column, and returns whether the new order is descending. */
export function toggleSort(heading: HTMLElement, table: HTMLElement): boolean {
  const descending = heading.ariaSort === 'ascending';
  table.querySelector('[aria-sort]')?.removeAttribute('aria-sort');
  heading.ariaSort = descending ? 'descending' : 'ascending';
  return descending;
}

function keyOf(row: MatrixRow, { column, figure }: SortOrder): SortKey {
  const heading = RESULT_HEADINGS[column];
  if (heading) return KEYS[heading](row);
  const run = row.runs[column - RESULT_HEADINGS.length];
  return run && figureOf(run, figure, row.result);
}

/** A failed run may have stopped early, so its figure does not count, unless it passed the limit on that figure. */
function figureOf(
  run: Pick<Result, 'verdict' | SortOrder['figure']>,
  figure: SortOrder['figure'],
  { limits }: Result,
): SortKey {
  if (run.verdict === (figure === 'cpuMs' ? 'TLE' : 'MLE')) return Math.max(run[figure], limits[figure]);
  return run.verdict === 'AC' ? run[figure] : undefined;
}
