import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';

export interface Concurrency {
  readonly slots: number;
  readonly signal: AbortSignal;
}

/** How many items for each slot may be started while an earlier item is still running. */
const LEAD = 4;

/**
 * Works on several items at once, but yields results and throws errors in the items' order, so the number of slots
 * does not change them. Leaving the loop cancels the remaining work. After an abort, the loop ends without an error.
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
        // The error is thrown later, when the loop reaches this item.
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
