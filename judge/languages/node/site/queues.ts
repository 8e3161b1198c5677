// LeetCode's queues. Until 2025 the site had version 5 of the priority queues, whose forms work here too.
import { Deque } from '@datastructures-js/deque';
import * as current from '@datastructures-js/priority-queue';
import { Queue } from '@datastructures-js/queue';

/** site-names.ts declares it, for a solution that expects entries from a queue that it made with no argument. */
declare const judgeWantsEntries: boolean | undefined;

interface Entry {
  readonly priority: number;
  readonly element: unknown;
}

type Compare = (a: unknown, b: unknown) => number;
type PriorityOf = (element: unknown) => number;

class PriorityQueue extends current.PriorityQueue<unknown> {
  constructor(options: Compare | { readonly compare: Compare }, values?: unknown[]) {
    super(typeof options === 'object' ? options.compare : options, values);
  }
}

/** In version 5, a queue that is ordered by a priority gives each element in an `Entry`. */
function withEntries(Base: typeof current.MinPriorityQueue<unknown>) {
  return class extends Base {
    readonly #priorityOf: PriorityOf | undefined;

    constructor(options?: PriorityOf | { readonly priority?: PriorityOf }, values?: unknown[]) {
      const byDefault = typeof judgeWantsEntries === 'boolean' ? Number : undefined;
      const priorityOf = typeof options === 'object' ? options.priority : options ? undefined : byDefault;
      super(priorityOf ? (entry) => (entry as Entry).priority : (options as PriorityOf), values);
      this.#priorityOf = priorityOf;
    }

    override enqueue(element: unknown, priority?: number) {
      const priorityOf = this.#priorityOf;
      return super.enqueue(priorityOf ? { priority: Number(priority ?? priorityOf(element)), element } : element);
    }
  };
}

Object.assign(globalThis, {
  Deque,
  MaxPriorityQueue: withEntries(current.MaxPriorityQueue as never),
  MinPriorityQueue: withEntries(current.MinPriorityQueue),
  PriorityQueue,
  Queue,
});
