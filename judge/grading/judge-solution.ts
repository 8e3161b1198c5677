import { BUILD_FAULTS } from '../messages/builds.ts';
import { causeOfError } from '../messages/error.ts';
import type { Message } from '../messages/message.ts';
import {
  type Case,
  type CompilerWarning,
  isProgram,
  type Solution,
  type Source,
  SourceError,
} from '../model/problem.ts';
import type { CaseResult, Result } from '../model/report/report.ts';
import { buildDriverReference, requireDriver } from './drivers.ts';
import { completeSource } from './full-source.ts';
import type { IdenticalSolutions, Turn } from './identical.ts';
import { type CaseSchedule, judgeCases } from './judge-cases.ts';
import { limitsFor } from './limits.ts';
import { type OutcomeStore, replay } from './outcome-store.ts';
import type { ProblemPrograms } from './problem-programs/programs.ts';
import { buildResult, skippedCase } from './result.ts';
import { buildSolution, releaseSolution } from './solution-program.ts';

/** A schedule whose cases may still be being generated. */
export type PendingSchedule = Omit<CaseSchedule, 'cases'> & { readonly cases: Promise<readonly Case[]> };

/** Where a class's outcomes may come from, besides a run. */
interface Reuse {
  readonly outcomeStore?: OutcomeStore;
  readonly identical?: IdenticalSolutions;
}

/** Builds a solution and judges its cases. Never rejects: a fault of ours is a JE. */
export async function judgeSolution(
  solution: Solution,
  programs: ProblemPrograms,
  pending: PendingSchedule,
  { outcomeStore, identical }: Reuse = {},
): Promise<Result> {
  const { signal } = pending;
  const limits = limitsFor(programs.problem.limits, solution.language, programs.settings);
  const { problem, executor, settings } = programs;
  let source: Source | undefined;
  let turn: Turn | undefined;
  let warnings: readonly CompilerWarning[] | undefined;
  const finish = (cases: readonly CaseResult[], finished = true): Result =>
    buildResult(solution, problem, limits, { source, cases, finished, warnings });
  const fail = (verdict: 'CE' | 'JE', message: Message): Result =>
    buildResult(solution, problem, limits, { source, cases: [], finished: true, failure: { verdict, message } });
  try {
    signal.throwIfAborted();
    source = solution.readSource();
    requireDriver(solution, problem);
    const whole = completeSource(source, problem, settings);
    turn = outcomeStore && identical?.takeTurn(problem, whole);
    const schedule = async (): Promise<CaseSchedule> => ({ ...pending, cases: await pending.cases });
    // Only stored outcomes can spare the build. Without them, it need not wait for the cases.
    const own = await outcomeStore?.({ solution, source: whole, problem, cases: await pending.cases, limits });
    const stored = own && turn ? await turn.begin(own) : own;
    // The key of a stored CE does not hold the suites, so it would outlast a change to them.
    if (stored?.compileError !== undefined && !problem.suites) return fail('CE', stored.compileError);
    warnings = stored?.warnings;
    const replayed = stored && replay(stored.find, problem, await schedule());
    if (replayed) return finish(replayed);

    const build = await buildSolution(programs, { source: whole, typecheck: settings.typecheck }, signal);
    if ('compileError' in build && stored?.hasEarned) {
      // The source built before, so the toolchain has changed, and that must not cost the student any points.
      const earlier = replay(stored.findLatest, problem, await schedule());
      if (earlier) return finish(earlier);
      return fail('JE', BUILD_FAULTS.builtBefore({ errors: build.compileError }));
    }
    if ('compileError' in build) {
      await buildDriverReference(whole, programs);
      if (!problem.suites) stored?.addCompileError(build.compileError);
      return fail('CE', build.compileError);
    }
    const { program } = build;
    warnings = program.warnings;
    stored?.setWarnings(warnings ?? []);
    try {
      if (isProgram(problem.checker)) programs.startBuild('checker', problem.checker);
      const { cases, finished } = await judgeCases(
        { programs, source: whole, program, limits, stored },
        await schedule(),
      );
      return finish(cases, finished);
    } finally {
      releaseSolution(executor, program);
    }
  } catch (error) {
    if (signal.aborted) {
      return buildResult(solution, problem, limits, { cases: (await pending.cases).map(skippedCase), finished: false });
    }
    return fail(error instanceof SourceError ? 'CE' : 'JE', causeOfError(error));
  } finally {
    turn?.end();
  }
}
