import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';

it('adds to the saved bytecode what a later run compiles, and replaces a damaged file', async () => {
  const root = folderOf();
  const env = { XDG_CACHE_HOME: folderOf() };
  const folder = join(env.XDG_CACHE_HOME, 'local-judge');
  const bytecodeAfter = async (...args) => {
    expect((await judge(root, ['new', ...args], { env })).exitCode).toBe(0);
    const path = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.v8')),
    );
    return { path, bytes: readFileSync(path) };
  };

  const first = await bytecodeAfter('homework', '--assignment');
  const second = await bytecodeAfter('sum');
  expect(second.bytes.length).toBeGreaterThan(first.bytes.length);

  const damaged = second.bytes.fill(0, 1000, 2000);
  writeFileSync(second.path, damaged);
  expect((await bytecodeAfter('product')).bytes.equals(damaged)).toBe(false);
});
