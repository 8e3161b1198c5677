// Where a stand-in cannot do as Node does, the run ends with no verdict. A solution cannot catch that.
import type { Reason } from '../../../../messages/pages/sample-check.ts';
import type { Ending, News } from '../../data.ts';

/** Libraries and the language itself look for these on any object. */
const PROBED = new Set(['then', 'toJSON']);

let report: ((news: News) => void) | undefined;

export function reportTo(listener: (news: News) => void): void {
  report = listener;
}

export function tell(news: News): void {
  report?.(news);
}

/** Only the first ending counts. The page stops the worker when it arrives. */
export function end(ending: Ending): never {
  tell(ending);
  report = undefined;
  throw new Error('The run has ended.');
}

export function refuse(reason: Reason, detail?: string): never {
  return end({ reason, detail });
}

/** Refuses the use of any member that the stand-in lacks. */
export function guard<StandIn extends object>(name: string, standIn: StandIn): StandIn {
  return new Proxy(standIn, {
    get: (target, key, receiver) =>
      typeof key === 'symbol' || key in target || PROBED.has(key)
        ? Reflect.get(target, key, receiver)
        : refuse('feature', `${name}.${key}`),
  });
}

let isProbing = false;

/** Lets a library of ours look for a withheld name, and find nothing. */
export function probing<Args extends unknown[]>(write: (...args: Args) => string): (...args: Args) => string {
  return (...args) => {
    isProbing = true;
    try {
      return write(...args);
    } finally {
      isProbing = false;
    }
  };
}

/** Refuses the use of one member, unless the solution assigns its own value to it first. */
export function withhold(holder: object, key: string, name: string): void {
  Reflect.defineProperty(holder, key, {
    configurable: true,
    get: () => (isProbing ? undefined : refuse('feature', name)),
    set(value: unknown) {
      Reflect.defineProperty(this, key, { value, writable: true, configurable: true });
    },
  });
}

/** The judge's stack and memory are not the browser's, so these errors say nothing about a verdict. */
export function refuseIfExhausted(text: string): void {
  if (/Maximum call stack|too much recursion|too many (function )?arguments/.test(text)) refuse('stack');
  if (/allocation (failed|size overflow)|out of memory|Invalid string length/i.test(text)) refuse('memory');
}

export function inspectCaught(thrown: unknown): void {
  // Firefox throws a plain string when it has no memory.
  if (thrown instanceof Error || thrown === 'out of memory') refuseIfExhausted(String(thrown));
}
