// Flags are passed on by name, never with `...flags`, so that the compiler notices when one is renamed.
import type { ImportOptions } from '../authoring/import/draft.ts';
import type { SessionOptions } from '../executor/session.ts';
import { InputError } from '../model/diagnostic.ts';
import { MEMORY, type Measure, readLimitNotes, readQuantity, TIME } from '../workspace/yaml/quantities.ts';
import type { ProblemFlags, RunnerFlags } from './shared-options.ts';

export function sessionOptionsOf({ jobs, timeScale, cache, runner, without }: RunnerFlags): SessionOptions {
  return { jobs, timeScale, cache, runner, without };
}

/** Returns what `--queue` adds to a session. The queue's code is loaded only when it is used. */
export function remoteOf({ queue }: RunnerFlags): SessionOptions['remote'] {
  if (queue === undefined) return undefined;
  return async (settings, options) =>
    (await import('../cluster/queue-executor.ts')).openQueueExecutor(queue, settings, options);
}

/** Reads the limits of a new problem, in milliseconds and bytes. */
export function readProblemFlags({ time, memory, force }: ProblemFlags): ImportOptions {
  return {
    ...readLimitNotes(time, memory),
    time: time === undefined ? undefined : readAmount('--time', time, TIME),
    memory: memory === undefined ? undefined : readAmount('--memory', memory, MEMORY),
    force,
  };
}

function readAmount(flag: string, text: string, measure: Measure): number {
  const reading = readQuantity(text, measure);
  if ('error' in reading) throw new InputError(`${flag}: ${reading.error}`);
  return reading.value;
}

/** A timer that is set for longer than this fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Reads how long a search may take. */
export function readDurationMs(flag: string, text: string): number {
  const measure = { ...TIME, bare: { ...TIME.bare, most: Infinity }, examples: '30s or 5min' };
  return Math.min(LONGEST_TIMER_MS, readAmount(flag, text, measure));
}
