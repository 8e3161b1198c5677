import { messageOf } from '../model/fault.ts';
import { type Limits, type Problem, type Solution, type Source, SourceRefusal } from '../model/problem.ts';
import type { Executor } from './executor.ts';
import { skippedCase } from './judge-case.ts';
import { type CaseSchedule, judgeCases } from './judge-cases.ts';
import type { OwnPrograms } from './own/programs.ts';
import { type Precedents, replay } from './precedents.ts';
import type { Findings } from './result.ts';

export interface Assignment {
  readonly executor: Executor;
  readonly solution: Solution;
  readonly problem: Problem;
  readonly own: OwnPrograms;
  readonly limits: Limits;
  readonly typecheck: boolean;
  readonly precedents?: Precedents;
}

const BUILT_BEFORE =
  'This source built when it was last graded, but does not build here. Use the earlier toolchain, or add --no-cache to make it a CE.';

/** Builds a solution and judges its cases. Never rejects: a fault of ours is a JE. */
export async function judgeSolution(assignment: Assignment, schedule: CaseSchedule): Promise<Findings> {
  const { executor, solution, problem, own, limits, typecheck } = assignment;
  let source: Source | undefined;
  const failed = (verdict: 'CE' | 'JE', message: string): Findings => {
    return { source, cases: [], finished: true, failure: { verdict, message } };
  };
  try {
    schedule.signal.throwIfAborted();
    source = solution.readSource();
    const precedent = await assignment.precedents?.({ solution, source, problem, cases: schedule.cases, limits });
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
    return failed(error instanceof SourceRefusal ? 'CE' : 'JE', messageOf(error));
  }
}
