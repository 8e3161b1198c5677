import type { Content } from '../model/content.ts';
import type { Execution } from '../model/execution.ts';
import type { Limits, Program, Source } from '../model/problem.ts';
import type { Machine } from '../model/report/report.ts';

/**
 * Where programs are built and run. Jobs are plain data, in which each `Content` goes by its hash, so that they can
 * be cached or sent elsewhere. A rejection means that the signal was aborted, or that we or the machine failed.
 */
export interface Executor {
  /** How many jobs it runs at once. */
  readonly slots: number;
  readonly machine: Omit<Machine, 'toolchains'>;
  /** What the user should know about how it runs programs. */
  readonly warnings: readonly string[];
  toolchain(language: string): Promise<ToolchainName>;
  build(job: BuildJob, signal: AbortSignal): Promise<Build>;
  /** The caller passes the execution to `discardExecution`. */
  execute(job: RunJob, signal: AbortSignal): Promise<Execution>;
  /** The program will not be run again. */
  release(program: Program): void;
  close(): Promise<void>;
}

export interface ToolchainName {
  readonly version: string;
  /** Of all that a program in this language can observe: toolchain, flags, runner, isolation and machine. */
  readonly key: string;
  /** Of the judge, the toolchain and its packages alone. Machines that were set up alike have the same. */
  readonly installation: string;
}

export interface BuildJob {
  readonly source: Source;
  readonly typecheck: boolean;
}

export type Build = { readonly program: Program } | { readonly compileError: string };

export interface Invocation {
  readonly program: Program;
  readonly limits: Limits;
  readonly args?: readonly string[];
  /** By relative path. With these, it works in a folder that holds them, and that no other program may read. */
  readonly files?: Readonly<Record<string, Content>>;
  /** The files to bring back from that folder, if it writes them. The folders that they lie in exist. */
  readonly collect?: readonly string[];
}

export interface RunJob extends Invocation {
  readonly input: Content;
  /** Runs beside the program, in the same slot. Each reads what the other prints, in place of any `input`. */
  readonly interactor?: Invocation;
  /** No other program may run beside it. */
  readonly alone?: boolean;
  /** It must really run, and is not worth remembering. */
  readonly fresh?: boolean;
}

/** A program runs on to this multiple of its time limit. One that is stopped there was no close call. */
export function overrunFactor(alone: boolean): number {
  return alone ? 1.1 : 1.5;
}
