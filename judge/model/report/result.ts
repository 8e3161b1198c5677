import type { FileRecord } from '../class/class.ts';
import type { CaseResult, Result } from './report.ts';

/** How a result compares with what was expected. `undecided` was interrupted before any case had failed. */
export type Expectation = 'expected' | 'unexpected' | 'error' | 'undecided';

export function expectationOf(result: Result): Expectation {
  const { verdict } = result;
  if (verdict === 'JE') return 'error';
  if (verdict === 'SKIP') return 'undecided';
  return missesVerdict(result) || missesScore(result) ? 'unexpected' : 'expected';
}

export function missesVerdict({ verdict, expected, finished }: Result): boolean {
  // Passing a few chosen cases contradicts no expectation, since the failure may be on another case.
  return !expected.some((one) => one === verdict) && (verdict !== 'AC' || finished);
}

/** An unfinished result has no score. It is known to miss only a full score, once it fails a case that has points. */
export function missesScore({ expectedScore, score, maxScore, groups, cases }: Result): boolean {
  if (expectedScore === undefined) return false;
  if (score !== null) return score !== expectedScore;
  const scored = groups.flatMap((group) => (group.maxScore > 0 ? [group.name, ...(group.includes ?? [])] : []));
  return expectedScore === maxScore && cases.some((run) => hasFailed(run) && scored.some((name) => name === run.group));
}

export function hasFailed({ verdict }: Pick<CaseResult, 'verdict'>): boolean {
  return verdict !== 'AC' && verdict !== 'SKIP';
}

export function isRedacted({ sample, inputHash, message }: CaseResult): boolean {
  return !sample && inputHash === '' && message === '';
}

/** The case that gives a result its verdict: a JE, else the first failure in file order. */
export function decidingCase(cases: readonly CaseResult[]): CaseResult | undefined {
  return cases.find(({ verdict }) => verdict === 'JE') ?? cases.find(hasFailed);
}

/** The one case worth naming: the deciding one, else the slowest. */
export function notableCase({ cases }: Result): CaseResult | undefined {
  return decidingCase(cases) ?? cases.toSorted((a, b) => b.cpuMs - a.cpuMs)[0];
}

/** Compares by code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function compareResults(a: Result, b: Result): number {
  return (
    compareText(a.problem, b.problem) ||
    compareText(a.solution, b.solution) ||
    compareText(a.student ?? '', b.student ?? '')
  );
}

export function compareFiles(a: FileRecord, b: FileRecord): number {
  return compareText(a.path, b.path) || compareText(a.student ?? '', b.student ?? '');
}

/** Identifies a solution across reports. A student's file may change its name, so the student's id counts. */
export function identityOf({ problem, solution, student }: Pick<Result, 'problem' | 'solution' | 'student'>): string {
  return JSON.stringify(student === undefined ? [problem, solution] : [problem, null, student]);
}

/** The most that a case's `wholeAnswer` holds. */
export const WHOLE_ANSWER_BYTES: number = 32 * 1024;
