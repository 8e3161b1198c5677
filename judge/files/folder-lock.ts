import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { isRunning } from './process-id.ts';

const PREFIX = '.judge-writing-';
/** Nothing else shows that a process on another machine has died. A writer adds files to its lock all the time. */
const MAX_IDLE_MS = 60_000;
const MAX_PAUSE_MS = 50;

/**
 * Calls `work` while no other judge writes to the folder. The lock is an empty folder on the same disk, in which `work`
 * can put files together. The lock of a process that was killed is removed.
 */
export function withFolderLock<Value>(folder: string, work: (staging: string) => Value): Value {
  const here = `${PREFIX}${encodeURIComponent(hostname())}-`;
  const own = `${here}${process.pid}`;
  const remove = (name: string): void => rmSync(join(folder, name), { recursive: true, force: true });
  const isHeld = (name: string): boolean => {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (!stats) return false;
    const hasEnded = name.startsWith(here) && !isRunning(Number(name.slice(here.length)));
    if (!hasEnded && Math.abs(Date.now() - stats.mtimeMs) < MAX_IDLE_MS) return true;
    remove(name);
    return false;
  };
  for (;;) {
    try {
      // Each writer shows itself before it looks for others, so two can never both go on.
      mkdirSync(join(folder, own), { recursive: true });
      const others = readdirSync(folder).filter((name) => name.startsWith(PREFIX) && name !== own);
      if (!others.some(isHeld)) return work(join(folder, own));
    } finally {
      remove(own);
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * MAX_PAUSE_MS);
  }
}
