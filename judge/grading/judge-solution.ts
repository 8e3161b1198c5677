import type { Executor } from '../executor/executor.ts';
import { messageOf } from '../model/diagnostic.ts';
import { type Limits, type Problem, type Solution, type Source, SourceError } from '../model/problem.ts';
import { skippedCase } from './judge-case.ts';
import { type CaseSchedule, judgeCases } from './judge-cases.ts';
import { type OutcomeStore, replay } from './outcome-store.ts';
import type { ProblemPrograms } from './problem-programs/programs.ts';
import type { JudgedSolution } from './result.ts';

export interface SolutionContext {
  readonly executor: Executor;
  readonly solution: Solution;
  readonly problem: Problem;
  readonly own: ProblemPrograms;
  readonly limits: Limits;
  readonly typecheck: boolean;
  readonly outcomeStore?: OutcomeStore;
}

const BUILT_BEFORE =
  'This source built when it was last graded, but does not build here. Use the earlier toolchain, or add --no-cache to make it a CE.';

/** Builds a solution and judges its cases. Never rejects: a fault of ours is a JE. */
export async function judgeSolution(assignment: SolutionContext, schedule: CaseSchedule): Promise<JudgedSolution> {
  const { executor, solution, problem, own, limits, typecheck } = assignment;
  let source: Source | undefined;
  const failed = (verdict: 'CE' | 'JE', message: string): JudgedSolution => {
    return { source, cases: [], finished: true, failure: { verdict, message } };
  };
  try {
    schedule.signal.throwIfAborted();
    source = solution.readSource();
    const precedent = await assignment.outcomeStore?.({ solution, source, problem, cases: schedule.cases, limits });
    if (precedent?.compileError !== undefined) return failed('CE', precedent.compileError);
    const replayed = precedent && replay(precedent.find, problem, schedule);
    if (replayed) return { source, cases: replayed, finished: true };

    const build = await executor.build({ source, typecheck }, schedule.signal);
    if ('compileError' in build && precedent?.hasEarned) {
      // The source built before, so the toolchain has changed, and that must not cost the student any points.
      const earlier = replay(precedent.findLatest, problem, schedule);
      if (earlier) return { source, cases: earlier, finished: true };
      return failed('JE', `${BUILT_BEFORE}\n${build.compileError}`);
    }
    if ('compileError' in build) {
      precedent?.addCompileError(build.compileError);
      return failed('CE', build.compileError);
    }
    const { program } = build;
    try {
      const trial = { executor, problem, own, source, program, limits, precedent };
      return { source, ...(await judgeCases(trial, schedule)) };
    } finally {
      executor.release(program);
    }
  } catch (error) {
    if (schedule.signal.aborted) return { cases: schedule.cases.map(skippedCase), finished: false };
    return failed(error instanceof SourceError ? 'CE' : 'JE', messageOf(error));
  }
}
