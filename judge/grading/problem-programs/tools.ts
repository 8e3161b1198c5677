import { setMaxListeners } from 'node:events';
import type { Session } from '../../executor/session.ts';
import type { Message } from '../../messages/message.ts';
import { word } from '../../messages/words.ts';
import type { Content } from '../../model/content.ts';
import {
  type Case,
  type CheckerProgram,
  type GeneratorCall,
  isProgram,
  type ListedCase,
  type Problem,
  type Program,
  type Solution,
  seededGeneratorsOf,
} from '../../model/problem.ts';
import type { CaseResult, CaseVerdict } from '../../model/report/report.ts';
import { completeSource } from '../full-source.ts';
import { judgeCase } from '../judge-case.ts';
import { limitsFor } from '../limits.ts';
import { buildSolution, releaseSolution } from '../solution-program.ts';
import { listTests } from '../suites/list-tests.ts';
import { checkByProgram } from './checking.ts';
import { answer, generate, type PrintOptions, type ValidateOptions, validate } from './generation.ts';
import { ProblemPrograms, type RunOptions } from './programs.ts';
import { resolveCases } from './resolve-cases.ts';

/**
 * One problem's own programs, for commands that work on the problem itself. Calls may overlap. With `fresh`, a call
 * neither reads nor writes cached runs. A rejection is a JE, and its message names the program that failed.
 */
export interface ProblemTools {
  /** Builds the programs that make and judge new inputs. One that cannot be built is reported when it is used. */
  prepare(): Promise<void>;
  /** What the generator prints, not yet validated. The caller discards it. */
  generate(wanted: GeneratorCall, call?: PrintOptions): Promise<Content>;
  /** Why the input is invalid. Undefined where every validator accepts it, or there is none. */
  validate(input: Content, call?: ValidateOptions): Promise<string | undefined>;
  /** The reference's output. Empty with an interactor, or a checker program and no reference. The caller discards it. */
  answer(input: Content, call?: PrintOptions): Promise<Content>;
  /** Gives the listed cases, by default all, with their data. A case that could not be generated has a `fault`. */
  cases(call?: RunOptions, listed?: readonly ListedCase[]): Promise<Case[]>;
  /** Gives a checker program's verdict on this output. */
  check(checker: CheckerProgram, testCase: Case, output: Content, call?: RunOptions): Promise<CaseVerdict>;
  build(solution: Solution): Promise<BuiltSolution | { readonly compileError: Message }>;
}

export interface BuiltSolution {
  /** Judges a case as `judge run` would. It never rejects: a failure is a JE, and an aborted call is a SKIP. */
  judge(data: Pick<Case, 'input' | 'answer'> & Partial<Case>, call?: RunOptions): Promise<CaseResult>;
}

/** What was built, and the data of `cases`, last until `work` ends. */
export async function withProblemTools<Outcome>(
  written: Problem,
  { executor, settings, signal = new AbortController().signal }: Session & { readonly signal?: AbortSignal },
  work: (tools: ProblemTools) => Promise<Outcome>,
): Promise<Outcome> {
  setMaxListeners(0, signal);
  const problem = await listTests(written, { executor, settings, signal });
  const programs = new ProblemPrograms(problem, executor, settings, signal);
  return withToolsOf(programs, work).finally(() => programs.close());
}

/** The solutions that were built last until `work` ends, and the data of `cases` until the caller closes `programs`. */
export async function withToolsOf<Outcome>(
  programs: ProblemPrograms,
  work: (tools: ProblemTools) => Promise<Outcome>,
): Promise<Outcome> {
  const { problem, executor, settings, signal } = programs;
  const built: Program[] = [];
  const build: ProblemTools['build'] = async (solution) => {
    const source = completeSource(solution.readSource(), problem, settings);
    const outcome = await buildSolution(
      { executor, settings, problem },
      { source, typecheck: settings.typecheck },
      signal,
    );
    if ('compileError' in outcome) return outcome;
    const { program } = outcome;
    built.push(program);
    const limits = limitsFor(problem.limits, solution.language, settings);
    return {
      judge(data, call = {}) {
        const context = { programs, source, program, limits, fresh: call.fresh };
        return judgeCase(context, { name: 'input', group: null, sample: true, ...data }, call.signal ?? signal);
      },
    };
  };
  try {
    return await work({
      prepare: () => prepare(programs),
      generate: (wanted, call) => generate(programs, wanted, call),
      validate: (input, call) => validate(programs, input, call).then((rejection) => rejection && word(rejection)),
      answer: (input, call) => answer(programs, input, call),
      cases: (call, listed = problem.cases) => resolveCases(programs, listed, call),
      check: (checker, testCase, output, call) => checkByProgram({ ...call, programs, testCase }, checker, output),
      build,
    });
  } finally {
    for (const program of built) releaseSolution(executor, program);
  }
}

async function prepare(programs: ProblemPrograms): Promise<void> {
  const { validators = [], referenceProgram, checker } = programs.problem;
  await Promise.allSettled([
    ...seededGeneratorsOf(programs.problem).map((one) => programs.invoke('generator', one)),
    ...validators.map((one) => programs.invoke('validator', one)),
    referenceProgram && programs.invoke('reference', referenceProgram),
    isProgram(checker) && programs.invoke('checker', checker),
  ]);
}
