import type { Measurement } from '../model/execution.ts';
import type { Limits } from '../model/problem.ts';

export interface RunnerJob {
  /** The first is an absolute path. */
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** Its working folder, HOME and TMPDIR, and the only one it may write to. By default, the runner's scratch folder. */
  readonly folder?: string;
  /** Paths of regular files: `/dev/stdin` cannot be opened on the sockets that Node calls pipes. */
  readonly stdio: { readonly stdin: string; readonly stdout: string; readonly stderr: string };
  readonly readable: readonly string[];
  readonly mayStartProcesses: boolean;
  readonly limits: Limits & { readonly wallMs: number };
}

export interface JoinedMeasurement extends Measurement {
  /** It ended before it could learn that the other side had. */
  readonly unprompted: boolean;
}

/**
 * Runs one request at a time. A rejection means that the signal was aborted, or that we or the machine failed:
 * whatever the program itself does is a measurement.
 */
export interface Runner {
  /** Holds only a link, `dev`, at the start of every run. */
  readonly scratch: string;
  run(job: RunnerJob, signal: AbortSignal): Promise<Measurement>;
  /** Each one's stdout is the other's stdin, in place of the files that their jobs name. */
  runJoined(a: RunnerJob, b: RunnerJob, signal: AbortSignal): Promise<[JoinedMeasurement, JoinedMeasurement]>;
  close(): Promise<void>;
}

export const RUNNER_NAMES = ['supervisor', 'portable'] as const;
export type RunnerName = (typeof RUNNER_NAMES)[number];

/** A way to run programs that is known to work on this machine. */
export interface RunnerKind {
  readonly name: RunnerName;
  /** Changes whenever its measurements could. */
  readonly revision: string;
  readonly isolation: readonly string[];
  readonly approximate: boolean;
  /** Why the supervisor could not be used, where it was wanted. */
  readonly fallbackCause?: string;
  create(): Runner;
  close(): Promise<void>;
}

export function environmentOf(job: RunnerJob, scratch: string): Record<string, string> {
  const folder = job.folder ?? scratch;
  return { HOME: folder, TMPDIR: folder, LANG: 'C.UTF-8', ...job.env };
}
