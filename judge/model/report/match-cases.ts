import { groupBy } from '../group-by.ts';
import type { CaseResult } from './report.ts';

export interface CasePair {
  readonly before: CaseResult;
  readonly after: CaseResult;
}

/**
 * Pairs cases by their input, so that inserting or renaming one fakes no change. Cases that share an input pair by
 * name, then in order. A redacted case has no hash, and goes by its name alone. In the order of `after`.
 */
export function matchCases(before: readonly CaseResult[], after: readonly CaseResult[]): CasePair[] {
  const partners = new Map<CaseResult, CaseResult>();
  const free = new Set(before);
  const pair = (old: CaseResult, current: CaseResult): void => {
    partners.set(current, old);
    free.delete(old);
  };
  const pairNamesakes = (agree: (old: string, current: string) => boolean): void => {
    const byName = new Map([...free].map((old) => [old.name, old]));
    for (const current of after) {
      const old = byName.get(current.name);
      if (old && free.has(old) && !partners.has(current) && agree(old.inputHash, current.inputHash)) pair(old, current);
    }
  };

  pairNamesakes((old, current) => old === current);
  const byHash = groupBy(free, ({ inputHash }) => inputHash);
  for (const current of after) {
    const old = current.inputHash !== '' && !partners.has(current) && byHash.get(current.inputHash)?.shift();
    if (old) pair(old, current);
  }
  pairNamesakes((old, current) => old === '' || current === '');

  return after.flatMap((current) => {
    const old = partners.get(current);
    return old ? { before: old, after: current } : [];
  });
}
