// Builds, runs and releases a solution, which may be several programs. It is built with each file of tests, and C or
// C++ may be built again: to find the line of a crash, or to be measured without its sanitizer.

import type { Build, BuildJob, Executor, RunJob } from '../executor/executor.ts';
import { MessageError } from '../messages/error.ts';
import { NATIVE_CAUSES, NATIVE_FAULTS } from '../messages/native.ts';
import { discardExecution, type Execution } from '../model/execution.ts';
import { judgeRun } from '../model/judge-run.ts';
import type { Limits, Problem, Program, Source } from '../model/problem.ts';
import { findSanitizerReport } from '../model/sanitizer.ts';
import type { Settings } from '../model/settings.ts';
import { MB } from '../model/units.ts';
import { isNative } from './full-source.ts';
import { buildWithSuites, suiteProgramsOf } from './suites/build.ts';

type Variant = Pick<Source, 'sanitize' | 'trace'>;

interface NativeBuild {
  readonly isSanitized: boolean;
  readonly variants: Map<string, Promise<Build>>;
  build(variant: Variant): Promise<Build>;
}

interface Builder {
  readonly executor: Executor;
  readonly settings: Settings;
  readonly problem?: Problem;
}

const CRASH_SIGNALS = ['SIGSEGV', 'SIGBUS', 'SIGFPE', 'SIGABRT', 'SIGILL', 'SIGTRAP'];
/** An optimiser puts a trap where it sees that the program would crash in another way. */
const TRAPS = ['SIGILL', 'SIGTRAP'];

const nativeBuilds = new WeakMap<Program, NativeBuild>();

/** Builds a program that `executeSolution` can explain. */
export async function buildSolution(builder: Builder, job: BuildJob, signal: AbortSignal): Promise<Build> {
  const { executor, settings, problem } = builder;
  const { source } = job;
  if (problem?.suites && !job.quick) return buildWithSuites(executor, problem, job, signal);
  const built = await executor.build(job, signal).catch((error: unknown) => {
    const at = source.sanitize && problem?.limits.sanitize;
    if (!at || !(error instanceof MessageError) || error.data.id !== NATIVE_FAULTS.noSanitizer.id) throw error;
    throw new MessageError(NATIVE_FAULTS.cannotSanitize({ place: `${at.file}:${at.line}`, cause: error.data }));
  });
  if ('program' in built && isNative(source.language)) {
    const flags = settings.languages[source.language]?.flags ?? [];
    nativeBuilds.set(built.program, {
      isSanitized: source.sanitize ?? flags.some((flag) => flag.startsWith('-fsanitize=')),
      variants: new Map(),
      build: (variant) => executor.build({ ...job, source: { ...source, ...variant } }, signal),
    });
  }
  return built;
}

export function releaseSolution(executor: Executor, program: Program): void {
  for (const variant of nativeBuilds.get(program)?.variants.values() ?? []) {
    variant.then((built) => 'program' in built && executor.release(built.program)).catch(() => {});
  }
  for (const one of [program, ...suiteProgramsOf(program)]) executor.release(one);
}

/** Runs a job. A crash gets its line, and a sanitizer's own time and memory pass no limit. */
export async function executeSolution(executor: Executor, job: RunJob, signal: AbortSignal): Promise<Execution> {
  const native = nativeBuilds.get(job.program);
  if (!native) return executor.execute(job, signal);
  const runVariant = async (variant: Variant, limits: Limits): Promise<Execution> => {
    const key = JSON.stringify(variant);
    const building = native.variants.get(key) ?? native.build(variant);
    native.variants.set(key, building);
    const built = await building;
    if ('compileError' in built) throw new MessageError(built.compileError);
    return executor.execute({ ...job, program: built.program, limits }, signal);
  };
  const execution = native.isSanitized
    ? await chooseRun(job.limits, await executor.execute({ ...job, limits: widen(job.limits, 3) }, signal), () =>
        runVariant({ sanitize: false }, job.limits),
      )
    : await executor.execute(job, signal);
  if (!lacksLine(execution)) return execution;
  // Lines are exact without the optimiser, but some crashes happen only with it.
  for (const trace of ['plain', 'optimized'] as const) {
    // The verdict is already known, so a failure here costs only the line.
    const traced = await runVariant({ sanitize: false, trace }, widen(job.limits, 2)).catch(() => undefined);
    if (traced) discardExecution(traced);
    if (signal.aborted) {
      discardExecution(execution);
      signal.throwIfAborted();
    }
    if (traced?.crash?.location && isSameCrash(execution, traced)) {
      const { location, hint } = traced.crash;
      return { ...execution, crash: { ...execution.crash, location, hint: execution.crash?.hint ?? hint } };
    }
  }
  return execution;
}

function widen(limits: Limits, memoryFactor: number): Limits {
  return { ...limits, cpuMs: 3 * limits.cpuMs + 1000, memoryBytes: memoryFactor * limits.memoryBytes + 64 * MB };
}

/** Where a sanitized run passed a limit, the program without the sanitizer decides whether that was its own doing. */
async function chooseRun(limits: Limits, sanitized: Execution, runPlain: () => Promise<Execution>): Promise<Execution> {
  const isOver = (run: Execution): boolean => ['TLE', 'MLE'].includes(judgeRun(limits, run)?.verdict ?? '');
  if (!isOver(sanitized) && !isStackOverflow(sanitized)) return sanitized;
  const hasFinding = sanitized.stoppedFor === null && findSanitizerReport(sanitized.stderr) >= 0;
  const plain = await runPlain().catch((error: unknown) => {
    discardExecution(sanitized);
    throw error;
  });
  if (!hasFinding || isStackOverflow(sanitized)) {
    discardExecution(sanitized);
    return plain;
  }
  discardExecution(plain);
  const cpuMs = Math.min(plain.cpuMs, limits.cpuMs);
  return { ...sanitized, cpuMs, wallMs: cpuMs, memoryBytes: Math.min(plain.memoryBytes, limits.memoryBytes) };
}

function lacksLine({ stoppedFor, signal, crash }: Execution): boolean {
  if (crash?.location || crash?.restated || crash?.outOfHeap) return false;
  return stoppedFor === 'stack' || (stoppedFor === null && CRASH_SIGNALS.includes(signal ?? ''));
}

function isStackOverflow({ stoppedFor, crash }: Execution): boolean {
  return stoppedFor === 'stack' || crash?.hint?.id === NATIVE_CAUSES.stack.id;
}

function isSameCrash(first: Execution, traced: Execution): boolean {
  if (first.stoppedFor === 'stack') return isStackOverflow(traced);
  return first.signal === traced.signal || TRAPS.includes(first.signal ?? '');
}
