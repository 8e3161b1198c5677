import { readCalls, writeCalls } from '../../checkers/calls/input.ts';
import { inputFor } from '../../checkers/calls/json.ts';
import type { Executor, OutputListener, RunJob } from '../../executor/executor.ts';
import type { Session } from '../../executor/session.ts';
import { bytesOf } from '../../files/content.ts';
import { completeSource, invocationExtras } from '../../grading/full-source.ts';
import { judgeCase } from '../../grading/judge-case.ts';
import { limitsFor } from '../../grading/limits.ts';
import { ProblemPrograms } from '../../grading/problem-programs/programs.ts';
import { resolveCases } from '../../grading/problem-programs/resolve-cases.ts';
import { buildSolution, executeSolution } from '../../grading/solution-program.ts';
import { word } from '../../messages/words.ts';
import type { ExecRun } from '../../model/commands/exec.ts';
import type { Content } from '../../model/content.ts';
import { InputError } from '../../model/diagnostic.ts';
import { discardExecution, type Execution } from '../../model/execution.ts';
import { judgeRun } from '../../model/judge-run.ts';
import {
  type Limits,
  type ListedCase,
  type Problem,
  type ProblemLimits,
  type Program,
  type Source,
  testOf,
} from '../../model/problem.ts';
import { didYouMean } from '../../model/suggest.ts';
import { MB } from '../../model/units.ts';
import type { NamedFile } from './named-file.ts';

export interface ExecPlan extends NamedFile {
  /** The case to run. Without one, `readInput` is called once the file has built. */
  readonly listed?: ListedCase;
  readonly readInput: () => Promise<Content>;
  readonly onOutput?: OutputListener;
  readonly signal: AbortSignal;
}

export type ExecOutcome = ExecRun | { readonly compileError: string } | { readonly judgeError: string };

interface Built {
  readonly source: Source;
  readonly program: Program;
  readonly limits: Limits;
}

export const DEFAULT_LIMITS: ProblemLimits = {
  cpuMs: 10_000,
  memoryBytes: 1024 * MB,
  outputBytes: 64 * MB,
  noExtraTime: true,
  noExtraMemory: true,
};

export function findCase(problem: Problem | undefined, name: string): ListedCase {
  if (!problem) {
    throw new InputError("--case needs a problem, and the file's path does not name one. Add --problem ID.");
  }
  const listed = problem.cases.find((one) => one.name.normalize() === name.normalize());
  if (listed) return listed;
  const names = problem.cases.map((one) => one.name);
  const fix = didYouMean(name, names, ` Its cases start with ${names.slice(0, 5).join(', ')}.`);
  throw new InputError(`The problem ${problem.id} has no case "${name}".${fix}`);
}

/** Builds the file and runs it, never from the cache. */
export async function execFile(plan: ExecPlan, session: Session): Promise<ExecOutcome> {
  const { listed, signal } = plan;
  const problem = plan.problem && withOneSuite(plan.problem, listed);
  const { executor, settings } = session;
  const source = problem ? completeSource(plan.source, problem, settings) : plan.source;
  const build = await buildSolution({ executor, settings, problem }, { source, typecheck: settings.typecheck }, signal);
  if ('compileError' in build) return { compileError: word(build.compileError) };
  const { program } = build;
  const built = { source, program, limits: limitsFor(problem?.limits ?? DEFAULT_LIMITS, source.language, settings) };
  // Only the first run is followed. A suite's stdout is the framework's, so it is not followed at all.
  const listeners = listed && testOf(listed) ? [] : [plan.onOutput];
  const shown = { keepsStderr: true, follow: () => listeners.pop() };
  try {
    if (problem && listed) return await runCase(built, problem, listed, session, signal, shown);
    const input = inputFor(problem ?? {}, program, asInputOf(problem, await plan.readInput()));
    const extras = problem && invocationExtras(problem, {}, settings);
    const job = { program, limits: built.limits, ...extras, input, fresh: true, ...shown };
    const execution = await executeSolution(executor, job, signal);
    const run = copyRun(execution, built.limits, problem);
    discardExecution(execution);
    return run;
  } finally {
    executor.release(program);
  }
}

/** Only the case's own file of tests is built with the solution. Any other run is of the solution alone. */
function withOneSuite(problem: Problem, listed: ListedCase | undefined): Problem {
  const suite = listed && testOf(listed)?.suite;
  if (!suite) return { ...problem, suites: undefined };
  return { ...problem, cases: problem.cases.filter((one) => testOf(one)?.suite === suite) };
}

function asInputOf(problem: Problem | undefined, typed: Content): Content {
  if (!problem?.callee) return typed;
  const read = readCalls(problem.callee, typed);
  if ('error' in read) throw new InputError(`The input is not a call of ${problem.callee.name}: ${word(read.error)}`);
  return writeCalls(problem.callee, read.calls);
}

/** Judges the case as `judge run` does, and keeps what the solution printed on the way. */
async function runCase(
  built: Built,
  problem: Problem,
  listed: ListedCase,
  { executor, settings }: Session,
  signal: AbortSignal,
  shown: Pick<RunJob, 'keepsStderr' | 'follow'>,
): Promise<ExecOutcome> {
  let run: ExecRun | undefined;
  const execute: Executor['execute'] = async (job, jobSignal) => {
    if (job.program !== built.program) return executeSolution(executor, job, jobSignal);
    const execution = await executeSolution(executor, { ...job, ...shown }, jobSignal);
    run = copyRun(execution, built.limits, problem);
    return execution;
  };
  const programs = new ProblemPrograms(problem, { ...executor, execute }, settings, signal);
  try {
    const [testCase] = await resolveCases(programs, [listed]);
    if (!testCase || testCase.fault !== undefined)
      return { judgeError: word(testCase?.fault ?? 'The case has no data.') };
    const result = await judgeCase({ ...built, programs, fresh: true }, testCase, signal);
    signal.throwIfAborted();
    if (run && testCase.test) {
      const { cpuMs, wallMs, output } = result;
      return { ...run, cpuMs, wallMs, stdout: Buffer.from(output?.text ?? ''), failure: undefined, result };
    }
    return run ? { ...run, result } : { judgeError: result.message };
  } finally {
    await programs.close();
  }
}

function copyRun(execution: Execution, limits: Limits, problem: Problem | undefined): ExecRun {
  return {
    ...execution,
    stdout: bytesOf(execution.stdout),
    stderr: execution.wholeStderr ?? Buffer.from(execution.stderr),
    limits,
    problem: problem?.id,
    failure: judgeRun(limits, execution),
  };
}
