import { appendFileSync, readdirSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { WorkDir } from '../../../judge/executor/local/work-dir.ts';
import { PreparedFiles, readPreparingPolicy } from '../../../judge/executor/prepared/prepared-files.ts';
import { PreparedStore } from '../../../judge/executor/prepared/store.ts';
import { CompileError } from '../../../judge/languages/language.ts';
import { verbatim } from '../../../judge/messages/message.ts';
import { folderOf } from '../../support/folder.ts';

/** A toolchain whose tool prints the prepared file that it is given, or else "plain". */
function createMachine() {
  const root = folderOf({ header: 'one' });
  const machine = { store: join(root, 'store'), header: join(root, 'header'), made: 0, fault: '', version: 1 };
  const file = {
    name: 'prepared',
    flags: [],
    repaidAfter: 2,
    listInputs: async () => [machine.header],
    async make({ folder }) {
      machine.made += 1;
      if (machine.fault === 'make') throw new Error('It cannot be made.');
      writeFileSync(join(folder, 'prepared'), `from ${readFileSync(machine.header)}`);
    },
  };
  const runIn = async (_folder, { argv: [path] }) => {
    if (!path) return { ok: machine.fault !== 'source', output: 'plain' };
    if (machine.fault === 'limit') throw new CompileError(verbatim('It took too much memory.'));
    return { ok: !machine.fault, output: readFileSync(path, 'utf8') };
  };
  const startJudge = (policy = 'auto') => {
    const files = new PreparedFiles(new PreparedStore(machine.store), new WorkDir(folderOf()), policy);
    const tools = { identity: machine.version, signal: new AbortController().signal, runIn };
    return async () =>
      (
        await files.run(tools, root, {
          argv: [],
          faster: { file, argvWith: (path) => [path], finalFailure: machine.finalFailure },
        })
      ).output;
  };
  const stored = () => readdirSync(machine.store).map((name) => join(machine.store, name));
  return Object.assign(machine, { startJudge, stored });
}

it('makes a file only after enough builds, counted across runs, and then keeps it', async () => {
  const machine = createMachine();
  const outputs = [];
  for (let run = 0; run < 4; run++) outputs.push(await machine.startJudge()());
  expect([outputs, machine.made]).toEqual([['plain', 'plain', 'from one', 'from one'], 1]);
  expect(await machine.startJudge('never')()).toBe('plain');
});

it.each([
  ['truncated', (path) => truncateSync(path, 3)],
  ['changed', (path) => writeFileSync(path, 'from two')],
])('never gives a tool a %s file', async (_name, damage) => {
  const machine = createMachine();
  await machine.startJudge('always')();
  damage(machine.stored()[0]);
  expect(await machine.startJudge()()).toBe('plain');
  expect(await machine.startJudge('always')()).toBe('from one');
});

it('drops the file of an upgraded library, and does not share one between compilers', async () => {
  const machine = createMachine();
  await machine.startJudge('always')();
  appendFileSync(machine.header, ' and two');
  expect(await machine.startJudge()()).toBe('plain');
  expect(await machine.startJudge('always')()).toBe('from one and two');
  expect(machine.stored()).toHaveLength(1);
  machine.version = 2;
  expect(await machine.startJudge()()).toBe('plain');
});

it('lets two judges prepare at once, and each go on after the store is emptied', async () => {
  const machine = createMachine();
  const builds = [machine.startJudge('always'), machine.startJudge('always')];
  const buildAll = () => Promise.all(builds.map((build) => build()));
  expect(await buildAll()).toEqual(['from one', 'from one']);
  expect(machine.stored()).toHaveLength(1);
  rmSync(machine.store, { recursive: true });
  expect(await buildAll()).toEqual(['from one', 'from one']);
});

it.each([
  ['refusal', 'plain'],
  ['limit', 'plain'],
  ['source', 'from one'],
])('reports the plain command after a fault of the kind %s', async (fault, nextOutput) => {
  const machine = createMachine();
  const build = machine.startJudge('always');
  await build();
  machine.fault = fault;
  expect(await build()).toBe('plain');
  machine.fault = '';
  expect(await build()).toBe(nextOutput);
});

it('does not repeat a failure in which the file had no part', async () => {
  const machine = Object.assign(createMachine(), { fault: 'source', finalFailure: /^from/ });
  expect(await machine.startJudge('always')()).toBe('from one');
});

it('does not try again and again to make a file that cannot be made', async () => {
  const machine = Object.assign(createMachine(), { fault: 'make' });
  for (let run = 0; run < 8; run++) expect(await machine.startJudge()()).toBe('plain');
  expect(machine.made).toBe(1);
});

it('prepares for one run when the store cannot be written', async () => {
  const machine = createMachine();
  machine.store = join(machine.header, 'store');
  const build = machine.startJudge();
  expect([await build(), await build(), await build()]).toEqual(['plain', 'plain', 'from one']);
});

it('evicts the least recently used file to stay within its size', async () => {
  const root = folderOf({ file: 'x'.repeat(10_000), huge: 'x'.repeat(30_000) });
  const store = new PreparedStore(join(root, 'store'), 25_000);
  for (const key of ['a', 'b']) await store.add(key, 'stamp', join(root, 'file'));
  for (const name of readdirSync(join(root, 'store'))) utimesSync(join(root, 'store', name), 1, 1);
  await store.copyTo('a', 'stamp', join(root, 'copy'));
  await store.add('c', 'stamp', join(root, 'file'));
  await store.add('d', 'stamp', join(root, 'huge'));
  expect([...'abcd'].filter((key) => store.has(key))).toEqual(['a', 'c']);
});

it('refuses an unknown policy', () => {
  expect(() => readPreparingPolicy('yes')).toThrow('Set it to auto, always or never.');
});
