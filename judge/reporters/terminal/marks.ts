import type { CaseResult } from '../../model/report/report.ts';
import { dim, good, type Paint, type TerminalStyle, warning } from './style.ts';

export const PASSED = '·';
export const SKIPPED = '-';
export const RUNNING = '>';
export const WAITING = '_';

/** One mark may stand for several cases. It shows a failure if there is one, or else the first of these that occurs. */
const PRECEDENCE: readonly string[] = [RUNNING, WAITING, PASSED, SKIPPED];
const PAINTS: Readonly<Record<string, Paint>> = { [PASSED]: good, [SKIPPED]: dim, [WAITING]: dim, [RUNNING]: warning };

/** A failure's mark is its verdict's first letter. */
export function markOf({ verdict }: Pick<CaseResult, 'verdict'>): string {
  if (verdict === 'AC') return PASSED;
  return verdict === 'SKIP' ? SKIPPED : verdict.charAt(0);
}

/** Returns a mark for each case, with a space between groups if there is room. */
export function caseMarks(cases: readonly CaseResult[], width: number, casesPerMark: number): string {
  const grouped = cases.map(
    (current, index) => (index > 0 && cases[index - 1]?.group !== current.group ? ' ' : '') + markOf(current),
  );
  const spaced = grouped.join('');
  // If the cases of different groups are mixed, spaces between them would not help the reader.
  const tidy = spaced.length - cases.length < new Set(cases.map(({ group }) => group)).size;
  return casesPerMark === 1 && tidy && spaced.length <= width ? spaced : mergeMarks(cases.map(markOf), casesPerMark);
}

export function casesPerMarkFor(caseCount: number, width: number): number {
  return Math.max(1, Math.ceil(caseCount / Math.max(1, width)));
}

export function mergeMarks(marks: readonly string[], casesPerMark: number): string {
  let merged = '';
  for (let start = 0; start < marks.length; start += casesPerMark) {
    const members = marks.slice(start, start + casesPerMark);
    merged += members.find((mark) => !PRECEDENCE.includes(mark)) ?? PRECEDENCE.find((mark) => members.includes(mark));
  }
  return merged;
}

export function paintMarks(marks: string, paintFailure: Paint, style: TerminalStyle): string {
  return marks.replace(/(\S)\1*/g, (run: string, mark: string) => (PAINTS[mark] ?? paintFailure)(run, style));
}
