import { completeSource } from '../../grading/full-source.ts';
import { judgeCase } from '../../grading/judge-case.ts';
import { limitsFor } from '../../grading/limits.ts';
import type { ProblemPrograms } from '../../grading/problem-programs/programs.ts';
import type { BuiltSolution } from '../../grading/problem-programs/tools.ts';
import { buildSolution, releaseSolution } from '../../grading/solution-program.ts';
import type { Mutation } from '../../model/commands/mutants.ts';
import type { Mutant } from './mutate.ts';

export interface BuiltMutant {
  readonly mutation: Mutation;
  /** Gives the mutant under the problem's limits, with a time limit of at most `cpuMs`. */
  within(cpuMs: number): BuiltSolution;
  release(): void;
}

const SLOWDOWN = 3;
const SPARE_MS = 150;

/** A time limit that stops an endless loop early. A mutant that keeps to it is not much slower than the reference. */
export function shortLimitMs(referenceMs: number): number {
  return Math.ceil(referenceMs * SLOWDOWN + SPARE_MS);
}

/** Builds a mutant as a solution is built. Returns undefined for a compile error. */
export async function buildMutant(programs: ProblemPrograms, mutant: Mutant): Promise<BuiltMutant | undefined> {
  const { problem, executor, settings, signal } = programs;
  const source = completeSource(mutant.readSource(), problem, settings);
  const build = await buildSolution(programs, { source, typecheck: settings.typecheck }, signal);
  if ('compileError' in build) return undefined;
  const { program } = build;
  const full = limitsFor(problem.limits, source.language, settings);
  return {
    mutation: mutant.mutation,
    within: (cpuMs) => ({
      judge(data, call = {}) {
        const context = { programs, source, program, limits: { ...full, cpuMs: Math.min(full.cpuMs, cpuMs) } };
        return judgeCase(context, { name: 'input', group: null, sample: true, ...data }, call.signal ?? signal);
      },
    }),
    release: () => releaseSolution(executor, program),
  };
}
