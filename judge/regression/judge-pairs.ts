import { type GradeOptions, grade } from '../grading/grade.ts';
import { type ChangedAnswers, type CheckedSolution, checkStatusOf } from '../model/commands/check.ts';
import type { Solution } from '../model/problem.ts';
import type { Report, Result } from '../model/report/report.ts';
import { findChangedAnswers } from './answers.ts';
import type { SolutionPair } from './pairs.ts';
import { type CaseTimer, confirmSlowdown } from './slowdown.ts';
import type { VersionSession, VersionSessions } from './version.ts';

export interface CheckOptions {
  readonly signal: AbortSignal;
  readonly maxSlowdown?: number;
  /** Shows the progress of one round of judging. `isMain` marks the first round, which judges the new versions. */
  readonly watch: (work: (onEvent: GradeOptions['onEvent']) => Promise<Report>, isMain: boolean) => Promise<Report>;
}

/** Judges both versions of each pair, on enough cases to compare them. The report describes the new versions. */
export async function judgePairs(
  pairs: readonly SolutionPair[],
  sessions: VersionSessions,
  { signal, maxSlowdown, watch }: CheckOptions,
): Promise<{ report: Report; checked: CheckedSolution[]; changedAnswers: ChangedAnswers[] }> {
  const results = new Map<Solution | undefined, Result>();
  const judge = async (target: VersionSession, solutions: readonly Solution[], allCases: boolean): Promise<Report> => {
    const work = (onEvent?: GradeOptions['onEvent']): Promise<Report> =>
      gradeOn(target, solutions, { signal, allCases, onEvent });
    const report = await (solutions.length > 0 ? watch(work, target === sessions.after && !allCases) : work());
    const byPath = new Map(solutions.map((solution) => [solution.path, solution]));
    for (const result of report.results) results.set(byPath.get(result.solution), result);
    return report;
  };
  const judgeBoth = async (some: readonly SolutionPair[], allCases: boolean): Promise<Report> => {
    const newSolutions = some.map(({ after }) => after);
    const baseSolutions = some.flatMap(({ before }) => before ?? []);
    const report = await judge(sessions.after, newSolutions, allCases);
    if (sessions.before) await judge(sessions.before, baseSolutions, allCases);
    return report;
  };
  const checkedOf = ({ before, after }: SolutionPair): CheckedSolution[] => {
    const result = results.get(after);
    return result ? [{ result, before: results.get(before) }] : [];
  };

  const first = await judgeBoth(pairs, false);
  // When a solution already failed at the base, a case skipped after that failure may hide a regression.
  const unsettled = pairs.filter((pair) =>
    checkedOf(pair).some((one) => checkStatusOf(one) === 'old' && hasSkips(one)),
  );
  if (unsettled.length > 0 && !signal.aborted) await judgeBoth(unsettled, true);

  const changedAnswers = await findChangedAnswers(pairs, sessions, signal);
  const checked: CheckedSolution[] = [];
  for (const pair of pairs) {
    const timer: CaseTimer = (which, caseName) => timeCase(sessions[which], pair[which], caseName, signal);
    for (const one of checkedOf(pair)) {
      const slowdown = await confirmSlowdown(one, timer, maxSlowdown);
      const changedCases = changedAnswers.find(({ problem }) => problem === one.result.problem)?.names;
      checked.push(signal.aborted ? one : { ...one, slowdown, changedCases });
    }
  }
  const judged = checked.map(({ result }) => result);
  return {
    report: { ...first, complete: judged.every(({ finished }) => finished), results: judged },
    checked,
    changedAnswers,
  };
}

function hasSkips({ result, before }: CheckedSolution): boolean {
  return [...result.cases, ...(before?.cases ?? [])].some(({ verdict }) => verdict === 'SKIP');
}

function gradeOn(
  { version, session }: VersionSession,
  solutions: readonly Solution[],
  how: Partial<GradeOptions>,
): Promise<Report> {
  const work = { problems: [...version.problems.values()], solutions, warnings: version.warnings };
  return grade(work, { ...session, ...how });
}

async function timeCase(
  target: VersionSession | undefined,
  solution: Solution | undefined,
  caseName: string,
  signal: AbortSignal,
): Promise<number | undefined> {
  if (!target || !solution) return undefined;
  const { executor } = target.session;
  const { results } = await gradeOn(target, [solution], {
    executor: { ...executor, execute: (job, stop) => executor.execute({ ...job, fresh: true, alone: true }, stop) },
    cases: [caseName],
    signal,
  });
  return results[0]?.cases.find(({ verdict }) => verdict === 'AC')?.cpuMs;
}
