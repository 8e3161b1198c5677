import { type CasePair, matchCases } from './match-cases.ts';
import type { CaseResult, Result } from './report.ts';
import { hasFailed, standingOf } from './result.ts';

/** `new` and `worse` miss their expectation and block; `old` misses it as it did at the base. */
export type Finding = 'error' | 'worse' | 'new' | 'old' | 'fixed' | 'fine' | 'undecided';

/** A case that both versions pass, by its least times over several runs. */
export interface Slowdown {
  readonly caseName: string;
  readonly beforeMs: number;
  readonly afterMs: number;
  readonly blocks: boolean;
}

export interface Checked {
  readonly result: Result;
  readonly before?: Result;
  readonly slowdown?: Slowdown;
}

/** What `judge check` found. */
export interface Check {
  readonly checked: readonly Checked[];
  readonly unchanged: number;
  readonly removedSolutions: readonly string[];
  readonly removedCases: readonly { readonly problem: string; readonly names: readonly string[] }[];
}

export function findingOf({ result, before }: Checked): Finding {
  const [is, was] = [standingOf(result), before?.finished ? standingOf(before) : undefined];
  if (is === 'error' || is === 'undecided') return is;
  if (is === 'expected') return was === 'unexpected' ? 'fixed' : 'fine';
  if (was === 'expected') return 'worse';
  if (!before || was !== 'unexpected') return 'new';
  return hasDeclined(before, result) ? 'worse' : 'old';
}

export function blocks(checked: Checked): boolean {
  return ['error', 'worse', 'new'].includes(findingOf(checked)) || checked.slowdown?.blocks === true;
}

/** Cases that passed at the base, and fail now. */
export function lostCases({ result, before }: Checked): CasePair[] {
  const pairs = matchCases(before?.cases ?? [], result.cases);
  return pairs.filter((pair) => pair.before.verdict === 'AC' && hasFailed(pair.after));
}

/** Between two results that both miss their expectation. No failing verdict ranks below another, but for CE. */
function hasDeclined(before: Result, result: Result): boolean {
  if (result.verdict === 'CE') return before.verdict !== 'CE';
  if (lostCases({ before, result }).length > 0) return true;
  if (result.score === null || before.score === null) return false;
  const pairs = matchCases(before.cases, result.cases);
  const kept = new Set<CaseResult>(pairs.map(({ after }) => after));
  const failsNewCase = result.cases.some((outcome) => !kept.has(outcome) && hasFailed(outcome));
  // Removing a case that passed lowers the share of those that do, and is no regression.
  if (pairs.length < before.cases.length && !failsNewCase) return false;
  return result.score / result.maxScore < before.score / before.maxScore - ROUNDING / result.maxScore;
}

/** Scores have two decimals, so the same share of another total may differ by this much. */
const ROUNDING = 0.005;
