import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';

export interface Concurrency {
  readonly slots: number;
  readonly signal: AbortSignal;
}

/** How far each worker may get ahead of a slow item. */
const LEAD = 4;

/**
 * Works on several items at once, but gives their outcomes, and throws their errors, in the items' order: the number
 * of workers decides nothing. Leaving the loop calls off the work ahead. After an abort it simply ends.
 */
export async function* inOrder<Item, Outcome>(
  items: Iterable<Item>,
  { slots, signal }: Concurrency,
  work: (item: Item, signal: AbortSignal) => Promise<Outcome>,
): AsyncGenerator<Outcome> {
  const leaving = new AbortController();
  const leave = (): void => leaving.abort();
  setMaxListeners(0, leaving.signal);
  signal.addEventListener('abort', leave);
  const limit = pLimit(slots);
  const ahead: Promise<Outcome>[] = [];
  const remaining = items[Symbol.iterator]();
  try {
    while (!signal.aborted) {
      while (ahead.length < slots * LEAD) {
        const next = remaining.next();
        if (next.done) break;
        const outcome = limit(() => (leaving.signal.aborted ? Promise.reject() : work(next.value, leaving.signal)));
        // Its error is thrown when its turn comes.
        outcome.catch(() => {});
        ahead.push(outcome);
      }
      const first = ahead.shift();
      if (!first) return;
      yield await first;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    signal.removeEventListener('abort', leave);
    leave();
    await Promise.allSettled(ahead);
  }
}
