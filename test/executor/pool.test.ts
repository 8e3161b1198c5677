import { setImmediate as settle } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { Pool } from '../../judge/executor/local/pool.ts';

/** Jobs that last until the test ends them. `running` names those that have a slot. */
function poolOf(slots: number) {
  const close = vi.fn();
  const kind = { create: vi.fn(() => ({ close })), close: vi.fn() };
  const pool = new Pool(kind, slots);
  const endings = new Map<string, () => void>();
  const start = (name: string, { alone = false, signal = new AbortController().signal } = {}) =>
    pool.use(alone, signal, async (slot) => {
      await new Promise<void>((resolve) => endings.set(name, resolve));
      return slot.shared;
    });
  const running = async () => settle().then(() => [...endings.keys()].join(''));
  const end = async (name: string) => {
    await settle();
    endings.get(name)();
    endings.delete(name);
    return running();
  };
  return { pool, kind, close, start, running, end };
}

it('runs no more jobs than it has slots, first come, first served', async () => {
  const { pool, close, start, running, end } = poolOf(2);
  for (const name of 'abcd') start(name);
  const stages = [await running(), await end('b'), await end('a'), await end('c'), await end('d')];
  expect(stages).toEqual(['ab', 'ac', 'cd', 'd', '']);
  await pool.close();
  expect(close).toHaveBeenCalledTimes(2);
});

it('lets a job that must be alone wait for the others, and hold up the rest', async () => {
  const { start, running, end } = poolOf(3);
  const shared = [start('a'), start('b'), start('X', { alone: true }), start('c')];
  expect([await running(), await end('a'), await end('b'), await end('X')]).toEqual(['ab', 'b', 'X', 'c']);
  await end('c');
  expect(await Promise.all(shared)).toEqual([true, true, false, false]);
});

it('lets the rest go on when a waiting job is called off', async () => {
  const { start, running } = poolOf(2);
  const controller = new AbortController();
  start('a');
  const calledOff = start('X', { alone: true, signal: controller.signal });
  start('b');
  controller.abort(new Error('called off'));
  await expect(calledOff).rejects.toThrow('called off');
  expect(await running()).toBe('ab');
});

it('takes back the slot of a job that throws, and makes no runner that it does not need', async () => {
  const { pool, kind, start, running } = poolOf(8);
  await expect(pool.use(true, new AbortController().signal, () => Promise.reject(new Error('lost')))).rejects.toThrow();
  start('a');
  expect(await running()).toBe('a');
  expect(kind.create).toHaveBeenCalledTimes(1);
});
