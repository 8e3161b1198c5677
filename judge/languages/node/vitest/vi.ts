// The object that vitest calls `vi`, and Jest calls `jest`.
import { type Clock, install, timers } from '@sinonjs/fake-timers';
import { clearAllMocks, fn, isMockFunction, resetAllMocks, restoreAllMocks, spyOn } from '@vitest/spy';

type TimerOptions = NonNullable<Parameters<typeof install>[0]> & { doNotFake?: string[]; advanceTimers?: unknown };

const RealDate = Date;
const CLOCK_METHODS = {
  advanceTimersByTime: 'tick',
  advanceTimersToNextTimer: 'next',
  runAllTimers: 'runAll',
  runOnlyPendingTimers: 'runToLast',
} as const;

/** The reference runs every test first, so this error stops the grading before any student meets it. */
export function refusing(name: string): () => never {
  return () => {
    throw new Error(`The judge does not support ${name}. Write the test without it.`);
  };
}

export function createVi(): object {
  let clock: Clock | undefined;
  const stubbed = new Map<string, PropertyDescriptor | undefined>();
  const faked = (): Clock => {
    if (!clock) throw new Error('The timers are not faked. Call useFakeTimers() first.');
    return clock;
  };
  const useRealTimers = (): void => {
    clock?.uninstall();
    clock = undefined;
  };
  const actions: Record<string, (...args: never[]) => void> = {
    ...{ clearAllMocks, resetAllMocks, restoreAllMocks, useRealTimers, setTimeout() {}, setConfig() {} },
    useFakeTimers(given?: TimerOptions | string) {
      const { doNotFake = [], advanceTimers, ...options } = typeof given === 'object' ? given : {};
      const real = ['nextTick', 'queueMicrotask', ...doNotFake];
      const toFake = Object.keys(timers).filter((name) => !real.includes(name)) as TimerOptions['toFake'];
      const now = Date.now();
      useRealTimers();
      clock = install({ now, toFake, loopLimit: 100_000, shouldAdvanceTime: !!advanceTimers, ...options });
    },
    setSystemTime(time: number | string | Date) {
      clock ??= install({ toFake: ['Date'] });
      clock.setSystemTime(new RealDate(time).getTime());
    },
    clearAllTimers() {
      const now = clock?.now;
      clock?.reset();
      clock?.setSystemTime(now);
    },
    stubGlobal(name: string, value: unknown) {
      if (!stubbed.has(name)) stubbed.set(name, Object.getOwnPropertyDescriptor(globalThis, name));
      Object.defineProperty(globalThis, name, { value, writable: true, configurable: true, enumerable: true });
    },
    unstubAllGlobals() {
      for (const [name, original] of stubbed) {
        if (original) Object.defineProperty(globalThis, name, original);
        else Reflect.deleteProperty(globalThis, name);
      }
      stubbed.clear();
    },
  };
  const members: Record<string, unknown> = {
    ...{ fn, spyOn, isMockFunction, mocked: (value: unknown) => value, hoisted: (make: () => unknown) => make() },
    isFakeTimers: () => !!clock,
    getTimerCount: () => faked().countTimers(),
    getRealSystemTime: () => RealDate.now(),
    now: () => Date.now(),
  };
  for (const [name, method] of Object.entries(CLOCK_METHODS)) {
    actions[name] = (ms: number) => void faked()[method](ms);
    members[`${name}Async`] = (ms: number) => faked()[`${method}Async`](ms);
  }
  for (const [name, action] of Object.entries(actions)) {
    members[name] = (...args: never[]) => {
      action(...args);
      return vi;
    };
  }
  const vi: object = new Proxy(members, {
    get: (_, key) =>
      key in members || typeof key === 'symbol' || key === 'then'
        ? Reflect.get(members, key)
        : refusing(`vi.${key} or jest.${key}`),
  });
  return vi;
}
