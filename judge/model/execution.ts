import type { Content } from './content.ts';

/** The limit for which a runner killed a program. `stack` is `memory`, where most of it was stack. */
export type StopReason = 'cpu' | 'wall' | 'memory' | 'stack' | 'output' | 'threads' | 'scratch';

/** What a runner saw. It holds no judgement. */
export interface Measurement {
  readonly exitCode: number | null;
  readonly signal: string | null;
  readonly stoppedFor: StopReason | null;
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
}

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** What a language's runtime said about a crash. */
export interface Crash {
  readonly outOfHeap?: boolean;
  /** Such as `TypeError: x is not a function`. It may quote the case's data. */
  readonly exception?: string;
  readonly location?: SourceLine;
  /** Our own advice on a well-known cause. */
  readonly hint?: string;
}

export interface Execution extends Measurement {
  readonly stdout: Content;
  /** Bounded: its start and its end. */
  readonly stderr: string;
  readonly crash?: Crash;
  /** Those that the job asked for, and the program wrote. */
  readonly files?: Readonly<Record<string, Content>>;
  readonly interactor?: InteractorExecution;
  /** No other program of ours ran beside it. */
  readonly alone: boolean;
  readonly cached: boolean;
  /** The worker that ran it, where that is not this machine. */
  readonly machine?: string;
}

export interface InteractorExecution extends Measurement, Pick<Execution, 'stderr' | 'crash' | 'files'> {
  /** It ended before it could learn that the program had. */
  readonly unprompted: boolean;
}

const STOP_SIGNALS = ['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP'];
/** The JVM catches SIGHUP, SIGINT and SIGTERM, and exits with these. */
const STOP_EXIT_CODES = [129, 130, 143];

/** It ended as programs do when a machine shuts down, or a service or batch job is stopped. */
export function mayHaveBeenKilled({
  stoppedFor,
  signal,
  exitCode,
}: Pick<Measurement, 'stoppedFor' | 'signal' | 'exitCode'>): boolean {
  return stoppedFor === null && (STOP_SIGNALS.includes(signal ?? '') || STOP_EXIT_CODES.includes(exitCode ?? 0));
}

export function discardExecution({ stdout, files = {}, interactor }: Execution): void {
  for (const content of [stdout, ...Object.values(files), ...Object.values(interactor?.files ?? {})]) content.discard();
}
