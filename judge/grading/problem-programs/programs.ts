import { oneLine } from '../../checkers/protocols/protocol.ts';
import type { Executor, Invocation } from '../../executor/executor.ts';
import { causeOfError, MessageError } from '../../messages/error.ts';
import type { Message } from '../../messages/message.ts';
import { PROBLEM_FAULTS, ROLES } from '../../messages/problems.ts';
import type { Content } from '../../model/content.ts';
import type { Execution } from '../../model/execution.ts';
import { judgeRun, type RunFacts } from '../../model/judge-run.ts';
import type { Limits, Problem, ProblemProgram, Program } from '../../model/problem.ts';
import type { Settings } from '../../model/settings.ts';
import { MB } from '../../model/units.ts';
import { completeSource } from '../full-source.ts';
import { limitsFor } from '../limits.ts';
import { buildSolution, releaseSolution } from '../solution-program.ts';

export type ProgramRole = 'checker' | 'interactor' | 'generator' | 'validator' | 'reference';

export interface RunOptions {
  /** The cache is neither read nor written for this run. */
  readonly fresh?: boolean;
  readonly signal?: AbortSignal;
}

const LEAST: Limits = { cpuMs: 10_000, memoryBytes: 1024 * MB, outputBytes: 256 * MB };
/** The usual `validation_time` of Kattis, on which a package's output validator may rely. */
export const KATTIS_VALIDATION_MS = 60_000;
const TIME_FACTOR = 2;
const REFERENCE_TIME_FACTOR = 10;

/** One problem's own programs, for one run. Each is built when it is first needed. */
export class ProblemPrograms {
  readonly #builds = new Map<ProblemProgram, Promise<Program>>();
  readonly #held: Content[] = [];

  constructor(
    readonly problem: Problem,
    readonly executor: Executor,
    readonly settings: Settings,
    /** The whole run's signal: a build that many cases wait for must go on when one of them is cancelled. */
    readonly signal: AbortSignal,
  ) {}

  /** The program's own arguments follow `args`. */
  async invoke(role: ProgramRole, listed: ProblemProgram, args: readonly string[] = []): Promise<Invocation> {
    const program = await this.#buildOnce(role, listed);
    return { program, limits: this.#limitsOf(role, listed, program), args: [...args, ...listed.args] };
  }

  /** Starts a build ahead of its use, so that it goes beside others. Its failure is reported by `invoke`. */
  startBuild(role: ProgramRole, listed: ProblemProgram): void {
    this.#buildOnce(role, listed).catch(() => {});
  }

  /** Discards the content on `close`. */
  hold(content: Content): Content {
    this.#held.push(content);
    return content;
  }

  async close(): Promise<void> {
    for (const content of this.#held.splice(0)) content.discard();
    for (const build of await Promise.allSettled(this.#builds.values())) {
      if (build.status === 'fulfilled') releaseSolution(this.executor, build.value);
    }
    this.#builds.clear();
  }

  #buildOnce(role: ProgramRole, listed: ProblemProgram): Promise<Program> {
    const build = this.#builds.get(listed) ?? this.#build(role, listed);
    this.#builds.set(listed, build);
    return build;
  }

  async #build(role: ProgramRole, listed: ProblemProgram): Promise<Program> {
    try {
      this.signal.throwIfAborted();
      const written = listed.readSource();
      const source = role === 'reference' ? completeSource(written, this.problem, this.settings) : written;
      // A reference's time is measured, and an interactor's time is part of the solution's wait.
      const quick = role === 'reference' || role === 'interactor' ? undefined : true;
      const build = await buildSolution(this, { source, typecheck: false, quick }, this.signal);
      if ('program' in build) return build.program;
      throw new MessageError(build.compileError);
    } catch (error) {
      throw new MessageError(
        PROBLEM_FAULTS.notBuilt({ role: ROLES[role](), file: listed.path, error: causeOfError(error) }),
      );
    }
  }

  #limitsOf(role: ProgramRole, listed: ProblemProgram, { language }: Program): Limits {
    // A time scale below 1 is meant for the solutions only.
    const timeScale = Math.max(1, this.settings.timeScale);
    const usual = limitsFor(this.problem.limits, language, { ...this.settings, timeScale });
    const limits = generousLimits(role, usual, timeScale);
    const isKattis = 'protocol' in listed && listed.protocol === 'kattis';
    return isKattis ? { ...limits, cpuMs: Math.max(limits.cpuMs, KATTIS_VALIDATION_MS * timeScale) } : limits;
  }
}

/** Gives the limits of a problem's own program, from the `usual` limits of a solution. */
export function generousLimits(role: ProgramRole, usual: Limits, timeScale = 1): Limits {
  const factor = role === 'reference' ? REFERENCE_TIME_FACTOR : TIME_FACTOR;
  return {
    cpuMs: Math.max(LEAST.cpuMs * timeScale, usual.cpuMs * factor),
    memoryBytes: Math.max(LEAST.memoryBytes, usual.memoryBytes),
    outputBytes: Math.max(LEAST.outputBytes, usual.outputBytes),
  };
}

/** Describes the limit that a run passed, if it passed one. */
export function describePassedLimit(limits: Limits, run: RunFacts): Message | undefined {
  return judgeRun(limits, { ...run, exitCode: 0 })?.message;
}

/** Python and Java exit with 0 after an exception in a thread, where deep recursion is often put. */
export function describeThreadCrash({ exitCode, stderr }: Pick<Execution, 'exitCode' | 'stderr'>): Message | undefined {
  return exitCode === 0 && /^Exception in thread /m.test(stderr) ? PROBLEM_FAULTS.threadDied() : undefined;
}

export function programError(
  role: ProgramRole,
  { path }: ProblemProgram,
  cause: Message,
  run: Pick<Execution, 'stderr'>,
): MessageError {
  const said = oneLine(run.stderr);
  return new MessageError(PROBLEM_FAULTS.failed({ role: ROLES[role](), file: path, cause, said: said && `\n${said}` }));
}
