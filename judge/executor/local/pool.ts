import type { Runner, RunnerKind } from '../../runner/runner.ts';

interface Slot {
  readonly runner: Runner;
  /** Another job has run at some time during this one. */
  shared: boolean;
}

interface Waiter {
  readonly alone: boolean;
  admit(slot: Slot): void;
}

/** Hands out runners, first come, first served. A job that must be alone waits for the others, and holds up the rest. */
export class Pool {
  readonly #runners: Runner[] = [];
  readonly #idle: Runner[] = [];
  readonly #busy = new Set<Slot>();
  readonly #waiting = new Set<Waiter>();
  #reserved = false;

  constructor(
    private readonly kind: RunnerKind,
    readonly slots: number,
  ) {}

  async use<Outcome>(alone: boolean, signal: AbortSignal, work: (slot: Slot) => Promise<Outcome>): Promise<Outcome> {
    const slot = await this.#wait(alone, signal);
    try {
      return await work(slot);
    } finally {
      this.#busy.delete(slot);
      this.#idle.push(slot.runner);
      this.#reserved = false;
      this.#admit();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#runners.map((runner) => runner.close()));
    await this.kind.close();
  }

  #wait(alone: boolean, signal: AbortSignal): Promise<Slot> {
    signal.throwIfAborted();
    if (this.#runners.length < this.slots && this.#idle.length <= this.#waiting.size) {
      const runner = this.kind.create();
      this.#runners.push(runner);
      this.#idle.unshift(runner);
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(waiter);
        reject(signal.reason);
        this.#admit();
      };
      const waiter: Waiter = {
        alone,
        admit(slot) {
          signal.removeEventListener('abort', leave);
          resolve(slot);
        },
      };
      signal.addEventListener('abort', leave);
      this.#waiting.add(waiter);
      this.#admit();
    });
  }

  #admit(): void {
    for (const waiter of this.#waiting) {
      if (this.#reserved || (waiter.alone && this.#busy.size > 0)) return;
      const runner = this.#idle.pop();
      if (!runner) return;
      const slot: Slot = { runner, shared: this.#busy.size > 0 };
      for (const other of this.#busy) other.shared = true;
      this.#waiting.delete(waiter);
      this.#busy.add(slot);
      this.#reserved = waiter.alone;
      waiter.admit(slot);
    }
  }
}
