import type { CheckRecord, Finding } from '../report/check.ts';
import { directionByScore } from '../report/compare.ts';
import { type CasePair, matchCases } from '../report/match-cases.ts';
import type { CaseResult, Result } from '../report/report.ts';
import { expectationOf, hasFailed } from '../report/result.ts';

/**
 * `new` and `worse` miss their expectation and block; `old` misses it as it did at the base. `affected` would be
 * `worse`, but has moved only on cases whose answers changed.
 */
export type CheckStatus = Finding['status'];

/** A case that both versions pass, with the shortest time of each over several runs. */
export interface Slowdown {
  readonly caseName: string;
  readonly beforeMs: number;
  readonly afterMs: number;
  readonly blocks: boolean;
}

export interface CheckedSolution {
  readonly result: Result;
  readonly before?: Result;
  readonly slowdown?: Slowdown;
  /** The names of the cases whose answers changed. */
  readonly changedCases?: readonly string[];
}

/** Generated cases that keep their input, but get another answer from the reference. They fail a check. */
export interface ChangedAnswers {
  readonly problem: string;
  /** The reference's path. */
  readonly reference: string;
  readonly names: readonly string[];
}

/** What `judge check` found. */
export interface CheckReport {
  readonly checked: readonly CheckedSolution[];
  readonly changedAnswers: readonly ChangedAnswers[];
  readonly unchanged: number;
  /** Changed source files that name a problem, but lie outside the folders of solutions. */
  readonly unlisted?: readonly string[];
  readonly removedSolutions: readonly string[];
  readonly removedCases: readonly { readonly problem: string; readonly names: readonly string[] }[];
}

/** What a report keeps of a check. It holds no case's data. */
export function recordCheck(check: CheckReport): CheckRecord {
  const { checked, changedAnswers, unchanged, unlisted = [], removedSolutions, removedCases } = check;
  return {
    findings: checked.map(findingOf),
    changedAnswers: changedAnswers.map(({ problem, reference, names }) => ({ problem, reference, names: [...names] })),
    unchanged,
    unlisted: [...unlisted],
    removedSolutions: [...removedSolutions],
    removedCases: removedCases.map(({ problem, names }) => ({ problem, names: [...names] })),
  };
}

function findingOf(checked: CheckedSolution): Finding {
  const { result, before, slowdown } = checked;
  return {
    problem: result.problem,
    solution: result.solution,
    status: checkStatusOf(checked),
    before: before && {
      solution: before.solution,
      verdict: before.verdict,
      score: before.score,
      maxScore: before.maxScore,
    },
    lostCases: lostCases(checked).map(({ after }) => ({ name: after.name, verdict: after.verdict })),
    slowdown,
  };
}

export function checkStatusOf(checked: CheckedSolution): CheckStatus {
  const finding = compareWithBase(checked);
  return finding === 'worse' && movedOnlyWithAnswers(checked) ? 'affected' : finding;
}

function movedOnlyWithAnswers({ result, before, changedCases = [] }: CheckedSolution): boolean {
  const pairs = matchCases(before?.cases ?? [], result.cases);
  const earlier = new Map(pairs.map((pair) => [pair.after, pair.before.verdict]));
  const moved = result.cases.filter((one) => {
    const was = earlier.get(one) ?? 'AC';
    return one.verdict !== was && one.verdict !== 'SKIP' && was !== 'SKIP';
  });
  // No answer can cause a crash or a TLE.
  const isExplained = ({ name, verdict }: CaseResult): boolean =>
    changedCases.includes(name) && ['AC', 'WA', 'PE'].includes(verdict);
  return moved.length > 0 && moved.every(isExplained);
}

function compareWithBase({ result, before }: CheckedSolution): CheckStatus {
  const is = expectationOf(result);
  const was = before?.finished ? expectationOf(before) : undefined;
  if (is === 'error' || is === 'undecided') return is;
  if (is === 'expected') return was === 'unexpected' ? 'fixed' : 'fine';
  if (was === 'expected') return 'worse';
  if (!before || was !== 'unexpected') return 'new';
  return hasDeclined(before, result) ? 'worse' : 'old';
}

export function blocks(checked: CheckedSolution): boolean {
  return isBlocking({ status: checkStatusOf(checked), slowdown: checked.slowdown });
}

export function isBlocking({ status, slowdown }: Pick<Finding, 'status' | 'slowdown'>): boolean {
  return ['error', 'worse', 'new'].includes(status) || slowdown?.blocks === true;
}

/** Cases that passed at the base, and fail now. */
export function lostCases({ result, before }: CheckedSolution): CasePair[] {
  const pairs = matchCases(before?.cases ?? [], result.cases);
  return pairs.filter((pair) => pair.before.verdict === 'AC' && hasFailed(pair.after));
}

/** Compares two results that both miss their expectation. All failing verdicts rank alike, except CE. */
function hasDeclined(before: Result, result: Result): boolean {
  if (result.verdict === 'CE') return before.verdict !== 'CE';
  if (result.expectedScore !== undefined) return directionByScore(before, result, result.expectedScore) === 'worse';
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
