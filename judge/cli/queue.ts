import type { SessionOptions } from '../executor/session.ts';
import type { RunnerFlags } from './flags.ts';

/** What `--queue` adds to a session. The queue's code is loaded only when it is used. */
export function remoteOf({ queue }: RunnerFlags): SessionOptions['remote'] {
  if (queue === undefined) return undefined;
  return async (settings, options) =>
    (await import('../cluster/queue-executor.ts')).openQueueExecutor(queue, settings, options);
}
