import { BUILD_FAULTS } from '../messages/builds.ts';
import { causeOfError } from '../messages/error.ts';
import type { Message } from '../messages/message.ts';
import { type Solution, type Source, SourceError } from '../model/problem.ts';
import type { CaseResult, Result } from '../model/report/report.ts';
import { buildDriverReference, requireDriver } from './drivers.ts';
import { completeSource } from './full-source.ts';
import { type CaseSchedule, judgeCases } from './judge-cases.ts';
import { limitsFor } from './limits.ts';
import { type OutcomeStore, replay } from './outcome-store.ts';
import type { ProblemPrograms } from './problem-programs/programs.ts';
import { buildResult, skippedCase } from './result.ts';

/** Builds a solution and judges its cases. Never rejects: a fault of ours is a JE. */
export async function judgeSolution(
  solution: Solution,
  programs: ProblemPrograms,
  schedule: CaseSchedule,
  outcomeStore?: OutcomeStore,
): Promise<Result> {
  const limits = limitsFor(programs.problem.limits, solution.language, programs.settings);
  const { problem, executor, settings } = programs;
  let source: Source | undefined;
  const finish = (cases: readonly CaseResult[], finished = true): Result =>
    buildResult(solution, problem, limits, { source, cases, finished });
  const fail = (verdict: 'CE' | 'JE', message: Message): Result =>
    buildResult(solution, problem, limits, { source, cases: [], finished: true, failure: { verdict, message } });
  try {
    schedule.signal.throwIfAborted();
    source = solution.readSource();
    requireDriver(solution, problem);
    const whole = completeSource(source, problem, settings);
    const stored = await outcomeStore?.({ solution, source: whole, problem, cases: schedule.cases, limits });
    if (stored?.compileError !== undefined) return fail('CE', stored.compileError);
    const replayed = stored && replay(stored.find, problem, schedule);
    if (replayed) return finish(replayed);

    const build = await executor.build({ source: whole, typecheck: settings.typecheck }, schedule.signal);
    if ('compileError' in build && stored?.hasEarned) {
      // The source built before, so the toolchain has changed, and that must not cost the student any points.
      const earlier = replay(stored.findLatest, problem, schedule);
      if (earlier) return finish(earlier);
      return fail('JE', BUILD_FAULTS.builtBefore({ errors: build.compileError }));
    }
    if ('compileError' in build) {
      await buildDriverReference(whole, programs);
      stored?.addCompileError(build.compileError);
      return fail('CE', build.compileError);
    }
    const { program } = build;
    try {
      const { cases, finished } = await judgeCases({ programs, source: whole, program, limits, stored }, schedule);
      return finish(cases, finished);
    } finally {
      executor.release(program);
    }
  } catch (error) {
    if (schedule.signal.aborted) {
      return buildResult(solution, problem, limits, { cases: schedule.cases.map(skippedCase), finished: false });
    }
    return fail(error instanceof SourceError ? 'CE' : 'JE', causeOfError(error));
  }
}
