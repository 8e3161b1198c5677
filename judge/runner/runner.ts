import type { Message } from '../messages/message.ts';
import type { Measurement } from '../model/execution.ts';
import type { Limits } from '../model/problem.ts';

export interface RunnerJob {
  /** The first item is an absolute path. */
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** The working folder, HOME and TMPDIR. The program may write only there. The default is the scratch folder. */
  readonly folder?: string;
  /** How much that folder may hold. */
  readonly folderBytes?: number;
  /** These are regular files, or a server's named pipes. `/dev/stdin` cannot be opened on Node's own pipes. */
  readonly stdio: { readonly stdin: string; readonly stdout: string; readonly stderr: string };
  readonly readable: readonly string[];
  readonly mayStartProcesses: boolean;
  /** A runner that can see a program wait gives it stdin a line at a time, and measures `reads`. */
  readonly typed?: boolean;
  /** The program mostly waits for requests, so a runner may check its limits less often. */
  readonly isServer?: boolean;
  readonly limits: Limits & { readonly wallMs: number };
}

export interface InteractionMeasurement extends Measurement {
  /** Whether the program ended before it could learn that the other program had ended. */
  readonly unprompted: boolean;
}

export type MeasurementPair = [InteractionMeasurement, InteractionMeasurement];

/**
 * A runner runs one request at a time. It rejects only if the signal is aborted, or the judge or the machine fails.
 * Anything that the program itself does is returned as a measurement.
 */
export interface Runner {
  /** At the start of every run, this folder holds only the link `dev`. */
  readonly scratch: string;
  run(job: RunnerJob, signal: AbortSignal): Promise<Measurement>;
  /** Runs an interaction. Each program's stdout is the other's stdin, in place of the files that the jobs name. */
  runInteraction(a: RunnerJob, b: RunnerJob, signal: AbortSignal): Promise<MeasurementPair>;
  close(): Promise<void>;
}

export const RUNNER_NAMES = ['supervisor', 'portable'] as const;
export type RunnerName = (typeof RUNNER_NAMES)[number];

/** A way to run programs that is known to work on this machine. */
export interface RunnerKind {
  readonly name: RunnerName;
  /** The revision changes whenever the runner's measurements could change. */
  readonly revision: string;
  readonly isolation: readonly string[];
  readonly approximate: boolean;
  /** The reason why the supervisor could not be used, if it was tried. */
  readonly fallbackCause?: Message;
  create(): Runner;
  close(): Promise<void>;
}

/** A program whose input is typed must print at once, as at a terminal, but in plain text. */
const TYPED_ENVIRONMENT = { PYTHONUNBUFFERED: '1', TERM: 'dumb' };

export function environmentOf(job: RunnerJob, scratch: string): Record<string, string> {
  const folder = job.folder ?? scratch;
  return { HOME: folder, TMPDIR: folder, LANG: 'C.UTF-8', ...(job.typed && TYPED_ENVIRONMENT), ...job.env };
}
