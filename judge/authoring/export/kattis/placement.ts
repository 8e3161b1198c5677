import type { Problem, Solution } from '../../../model/problem.ts';
import type { CaseResult, Result } from '../../../model/report/report.ts';
import { countsFor } from '../../../model/score.ts';
import type { Verdict } from '../../../model/verdict.ts';
import { mayGiveCredit } from './programs.ts';
import { isPassFail, maxScoreOf } from './scoring.ts';

const KATTIS_VERDICTS: Partial<Record<CaseResult['verdict'] | Verdict, string>> = {
  AC: 'AC',
  WA: 'WA',
  PE: 'WA',
  TLE: 'TLE',
  RE: 'RTE',
  MLE: 'RTE',
};
const FAILURE_FOLDERS: Readonly<Record<string, string>> = {
  WA: 'wrong_answer',
  TLE: 'time_limit_exceeded',
  RTE: 'run_time_error',
};
const ANY = ['AC', 'WA', 'TLE', 'RTE'];
/** A score here is rounded to hundredths, and a score on Kattis is not. */
const ROUNDING = 0.005;

/** A folder of submissions/, and what submissions.yaml says about that folder and about the submission. */
interface Placement {
  readonly folder: string;
  readonly folderRule?: object;
  readonly rule: object;
}

/**
 * Gives nothing if Kattis does not have the solution's verdict. A legacy package needs the solution's `result`, because
 * its folders say how a submission ends, and not what it may do.
 */
export function placeSolution(problem: Problem, solution: Solution, result?: Result): Placement | undefined {
  const { expected, expectedScore } = solution;
  const verdicts = new Set(expected.flatMap((verdict) => KATTIS_VERDICTS[verdict] ?? []));
  if (expectedScore !== undefined && expectedScore < maxScoreOf(problem)) verdicts.delete('AC');
  if (verdicts.size === 0) return undefined;
  // Partial credit is a WA here, and an AC with fewer points on Kattis.
  if (verdicts.has('WA') && mayGiveCredit(problem)) verdicts.add('AC');
  const list = [...verdicts];
  const score = expectedScore === undefined || isPassFail(problem) ? {} : { score: scoreRange(expectedScore) };
  if (list.join() === 'AC') return { folder: 'accepted', rule: score };
  if (result) {
    const folder = legacyFolderOf(problem, result);
    if (!folder) return undefined;
    return { folder, folderRule: { permitted: ANY, required: ANY }, rule: { permitted: list, ...score } };
  }
  const folder = FAILURE_FOLDERS[list.join()];
  // A verdict here is that of the first failing case, and says nothing about later cases.
  if (folder) return { folder, folderRule: { permitted: ANY }, rule: score };
  if (verdicts.has('AC')) return { folder: 'mixed', rule: { permitted: list, ...score } };
  return { folder: 'rejected', rule: { required: list, ...score } };
}

function legacyFolderOf(problem: Problem, { verdict, cases }: Result): string | undefined {
  const earns = (one: CaseResult): boolean => one.verdict === 'AC' || Boolean(one.credit);
  const passesAGroup = problem.groups.some((group) => {
    const members = cases.filter((one) => countsFor(group, one.group));
    return group.scoring === 'all' ? members.every(earns) : members.some(earns);
  });
  // A submission that may fail must not be in accepted/, where its time would set the limit.
  if (passesAGroup) return isPassFail(problem) ? 'mixed' : 'partially_accepted';
  // Kattis takes no verdict from a sample that is in no group.
  const failure = cases.find((one) => one.group !== null && !earns(one) && one.verdict !== 'SKIP');
  return FAILURE_FOLDERS[KATTIS_VERDICTS[failure?.verdict ?? verdict] ?? ''];
}

function scoreRange(score: number): number | number[] {
  return Number.isInteger(score) ? score : [score - ROUNDING, score + ROUNDING].map((end) => Number(end.toFixed(3)));
}
