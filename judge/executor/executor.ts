import type { Message } from '../messages/message.ts';
import type { Content } from '../model/content.ts';
import type { Execution } from '../model/execution.ts';
import type { Limits, Program, Source } from '../model/problem.ts';
import type { Machine } from '../model/report/report.ts';
import type { Framework } from '../model/suites.ts';

/**
 * Where programs are built and run. Jobs are plain data, in which each `Content` is named by its hash, so that they
 * can be cached or sent elsewhere. A rejection means that the signal was aborted, or the judge or the machine failed.
 */
export interface Executor {
  /** How many jobs the executor runs at once. */
  readonly slots: number;
  readonly machine: Omit<Machine, 'toolchains'>;
  /** What the user should know about how programs are run. */
  readonly warnings: readonly Message[];
  toolchain(language: string): Promise<ToolchainName>;
  /** Gives a test framework's version, or rejects and says what to install. The queue learns that from a build. */
  framework?(language: string, framework: Framework): Promise<string | undefined>;
  build(job: BuildJob, signal: AbortSignal): Promise<Build>;
  /** The caller passes the execution to `discardExecution`. */
  execute(job: RunJob, signal: AbortSignal): Promise<Execution>;
  /** Tells how a program is started, so that a debugger can start it. Only this machine's own executor can. */
  commandOf?(program: Program, memoryBytes: number): Promise<ProgramCommand>;
  /** Tells the executor that the program will not be run again. */
  release(program: Program): void;
  close(): Promise<void>;
}

export interface ProgramCommand {
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** The folder that holds the program's files. */
  readonly folder: string;
}

export interface ToolchainName {
  readonly version: string;
  /** A key of all that a program in this language can observe: toolchain, flags, runner, isolation and machine. */
  readonly key: string;
  /** A key of what can make a right program fail: the judge, the toolchain, its packages, isolation and ulimits. */
  readonly installation: string;
}

export interface BuildJob {
  readonly source: Source;
  readonly typecheck: boolean;
  /** The program is a problem's generator, validator or checker, so a quick build counts for more than a quick run. */
  readonly quick?: true;
}

export type Build = { readonly program: Program } | { readonly compileError: Message };

export interface Invocation {
  readonly program: Program;
  readonly limits: Limits;
  readonly args?: readonly string[];
  /** Files by relative path. The program runs in a folder that holds them, which no other program may read. */
  readonly files?: Readonly<Record<string, Content>>;
  /** The files to collect from that folder after the run. Their parent folders are made before it. */
  readonly collect?: readonly string[];
  /** That folder is like a solution's scratch folder, and the program may add only as much to it. */
  readonly isSolution?: boolean;
}

export interface RunJob extends Invocation {
  readonly input: Content;
  /** The interactor runs beside the program, in the same slot. Each reads what the other prints, not `input`. */
  readonly interactor?: Invocation;
  /** The input is given a line at a time, each when the program waits for it. The execution gets `reads`. */
  readonly typed?: boolean;
  /** No other program may run at the same time. */
  readonly alone?: boolean;
  /** The cache is neither read nor written for this job. */
  readonly fresh?: boolean;
  /** The execution gets `wholeStderr`. Only a fresh job on this machine can ask for it. */
  readonly keepsStderr?: boolean;
  /** A job with `keepsStderr` calls this as it starts. The listener gets the output while the program runs. */
  readonly follow?: () => OutputListener | undefined;
}

/** `printed` is what a called function prints, which is no part of its results. */
export type OutputListener = (channel: 'stdout' | 'printed' | 'stderr', bytes: Buffer) => void;

/** A program may run on to this multiple of its time limit. If it gets that far, load did not cause its TLE. */
export function overrunFactor(alone: boolean): number {
  return alone ? 1.1 : 1.5;
}
