// An event loop of our own. Node ends a program that has nothing left to do, and a browser cannot tell when that is.
import type { Listener } from './events.ts';
import { guard } from './refuse.ts';

interface Task {
  readonly run: () => void;
  readonly everyMs?: number;
  dueAt: number;
}

const now = performance.now.bind(performance);
const nativeTimeout = setTimeout.bind(globalThis);
const microtask = queueMicrotask.bind(globalThis);
const channel = new MessageChannel();
const tasks = new Map<unknown, Task>();
const ticks: (() => void)[] = [];
/** As in Node, the clock of the timers stands still while a task runs. */
let turnStart = now();

function schedule(run: () => void, delayMs: number, everyMs?: number): object {
  const handle = guard('Timeout', {});
  tasks.set(handle, { run, dueAt: turnStart + delayMs, everyMs });
  return handle;
}

const delayOf = (ms: unknown): number => (Number(ms) >= 1 && Number(ms) < 2 ** 31 ? Number(ms) : 1);
const cancel = (handle: unknown): void => void tasks.delete(handle);

export const timers = {
  setTimeout: (run: Listener, ms?: number, ...args: unknown[]) => schedule(() => run(...args), delayOf(ms)),
  setInterval: (run: Listener, ms?: number, ...args: unknown[]) =>
    schedule(() => run(...args), delayOf(ms), delayOf(ms)),
  setImmediate: (run: Listener, ...args: unknown[]) => schedule(() => run(...args), 0),
  clearTimeout: cancel,
  clearInterval: cancel,
  clearImmediate: cancel,
};

export function nextTick(run: Listener, ...args: unknown[]): void {
  if (ticks.push(() => run(...args)) === 1) microtask(runTicks);
}

export function runTicks(): void {
  for (const tick of ticks) tick();
  ticks.length = 0;
}

/** Resolves when no task is left, and the browser has had time to report a rejection that nothing handles. */
export async function runUntilIdle(): Promise<void> {
  const sleep = (ms: number): Promise<void> => new Promise((resolve) => nativeTimeout(resolve, ms));
  for (;;) {
    await new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(0);
    });
    if (tasks.size === 0) await sleep(1).then(() => sleep(1));
    if (tasks.size === 0) return;
    const [handle, task] = [...tasks].reduce((first, other) => (other[1].dueAt < first[1].dueAt ? other : first));
    if (task.dueAt > now()) await sleep(task.dueAt - now());
    if (!tasks.has(handle)) continue;
    // Work that is ready, such as reading the input, takes no time on this clock, so its order is always the same.
    turnStart = Math.max(turnStart, task.dueAt) + 0.01;
    if (task.everyMs === undefined) tasks.delete(handle);
    else task.dueAt = turnStart + task.everyMs;
    task.run();
    runTicks();
  }
}
