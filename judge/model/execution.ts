import type { Message } from '../messages/message.ts';
import type { Content } from './content.ts';

/** The limit for which a runner killed a program. `stack` is `memory`, where most of it was stack. */
export type StopReason = 'cpu' | 'wall' | 'memory' | 'stack' | 'output' | 'threads' | 'scratch';

/** The bytes that a program had printed, and that it had been given, when it waited for more input. */
export type Read = readonly [printed: number, typed: number];

/** What a runner measured. It holds no verdict. */
export interface Measurement {
  readonly exitCode: number | null;
  readonly signal: string | null;
  readonly stoppedFor: StopReason | null;
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
  /** Each wait for input, if the input was typed. The portable runner cannot see them. */
  readonly reads?: readonly Read[];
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
  readonly hint?: Message;
  /** Our own words in place of `exception`, where that would quote the problem's driver. */
  readonly restated?: Message;
}

export interface Execution extends Measurement {
  readonly stdout: Content;
  /** The start and the end of stderr. */
  readonly stderr: string;
  /** All of stderr, if the job asked for it. A crash's stack names the lines of the source. */
  readonly wholeStderr?: Buffer;
  readonly crash?: Crash;
  /** The files that the job asked to collect, if the program wrote them. */
  readonly files?: Readonly<Record<string, Content>>;
  readonly interactor?: InteractorExecution;
  /** The judge ran no other program at the same time. */
  readonly alone: boolean;
  readonly cached: boolean;
  /** The worker that ran it, where that is not this machine. */
  readonly machine?: string;
}

export interface InteractorExecution extends Measurement, Pick<Execution, 'stderr' | 'crash' | 'files'> {
  /** The interactor ended before it could learn that the solution had ended. */
  readonly unprompted: boolean;
}

const STOP_SIGNALS = ['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP'];
/** The JVM catches SIGHUP, SIGINT and SIGTERM, and exits with these. */
const STOP_EXIT_CODES = [129, 130, 143];

/** Whether the run ended in the way that a shutdown, or the end of a batch job, would end it. */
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
