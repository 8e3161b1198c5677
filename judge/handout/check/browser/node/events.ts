// biome-ignore lint/suspicious/noExplicitAny: each event has arguments of its own.
export type Listener = (...args: any[]) => unknown;

/** A symbol is the key, because a private field cannot be reached through the proxy of `guard`. */
const LISTENERS = Symbol('listeners');

export class Emitter {
  private readonly [LISTENERS] = new Map<string, { listener: Listener; once: boolean }[]>();

  on(event: string, listener: Listener, once = false): this {
    this[LISTENERS].set(event, [...(this[LISTENERS].get(event) ?? []), { listener, once }]);
    return this;
  }

  addListener(event: string, listener: Listener): this {
    return this.on(event, listener);
  }

  once(event: string, listener: Listener): this {
    return this.on(event, listener, true);
  }

  off(event: string, listener: Listener): this {
    const entries = this[LISTENERS].get(event) ?? [];
    const last = entries.findLast((entry) => entry.listener === listener);
    const kept = entries.filter((entry) => entry !== last);
    this[LISTENERS].set(event, kept);
    return this;
  }

  removeListener(event: string, listener: Listener): this {
    return this.off(event, listener);
  }

  removeAllListeners(event?: string): this {
    if (event === undefined) this[LISTENERS].clear();
    else this[LISTENERS].delete(event);
    return this;
  }

  listenerCount(event: string): number {
    return this[LISTENERS].get(event)?.length ?? 0;
  }

  emit(event: string, ...args: unknown[]): boolean {
    const entries = this[LISTENERS].get(event) ?? [];
    for (const { listener, once } of entries) {
      if (once) this.off(event, listener);
      listener.apply(this, args);
    }
    return entries.length > 0;
  }
}

export function once(emitter: Emitter, event: string): Promise<unknown[]> {
  return new Promise((resolve) => emitter.once(event, (...args) => resolve(args)));
}

/** Gives the value of each `event` from this call on, until `lastEvent`. */
export function iterate(emitter: Emitter, event: string, lastEvent: string): AsyncIterableIterator<unknown> {
  const values: unknown[] = [];
  let hasEnded = false;
  let wake = (): void => {};
  emitter.on(event, (value) => {
    values.push(value);
    wake();
  });
  emitter.on(lastEvent, () => {
    hasEnded = true;
    wake();
  });
  return (async function* () {
    for (let index = 0; ; index++) {
      if (index === values.length && !hasEnded) await new Promise<void>((resolve) => (wake = resolve));
      if (index === values.length) return;
      yield values[index];
    }
  })();
}
