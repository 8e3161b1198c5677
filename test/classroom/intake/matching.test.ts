import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { CODE, codeAt, read, TWO } from './read.ts';

const C_MAIN = 'int main() {}';
const within = (files: Record<string, string>) => ({
  'other/notes.md': '',
  ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`s1/${path}`, text])),
});

it.each([
  ['main.ts', codeAt('main.ts', 'draft.ts')],
  ['ambiguous', codeAt('main.ts', 'sum.ts')],
  ['ambiguous', codeAt('a.ts', 'b.py')],
  ['ambiguous', codeAt('sum.ts', 'sum (1).ts')],
  ['ambiguous', { 'solve.ts': "import './sum';", 'sum.ts': CODE }],
  ['main.ts', { 'main.ts': "import './sum.js';", 'sum.ts': CODE }],
  ['a.py', { 'a.py': 'from heap import push', 'heap.py': 'x = 1' }],
  ['a.c', { 'a.c': C_MAIN, 'sum.c': 'int sum() {}' }],
  ['a.ts', codeAt('src/a.ts', 'dist/index.js', 'a.test.ts', 'run.sh', 'node_modules/x/index.js', '.git/hooks/a.py')],
  ['sum.ts', { 'sum.ts': CODE, 'sum.js': `"use strict";\n${CODE}`, 'main.ts': '' }],
  ['main.py', codeAt('1000/main.py', 'sum/main.py')],
  ['sum.py', codeAt('sum.py', 'sum_old.py', 'slow-sum.py')],
  ['ambiguous', codeAt('sum.py', 'sum_final.py')],
  ['ambiguous', codeAt('sum.py', 'sum_v2.py')],
  ['ambiguous', codeAt('sum_a.py', 'sum_b.py')],
  ['ambiguous', { 'sum.py': CODE, 'run_sum.py': 'import sum' }],
  ['a.py', codeAt('sum/a.py', 'product/main.py')],
  ['ambiguous', codeAt('sum/a.py', 'main.py')],
  ['sum.py', { 'sum.py': CODE, 'sum_test.py': 'import sum' }],
  ['a.py', codeAt('a.py', '__init__.py')],
  ['sum.py', codeAt('sum.py', 'sum.py.bak', 'sum.py.pdf', 'sum.py~')],
  ['absent', { 'sum.ts': '' }],
  ['error', codeAt('sum.go', 'gen.py')],
  ['error', codeAt('main.py.txt')],
  ['error', codeAt('answer.txt')],
  ['error', { 'sum.ts': ' '.repeat(2 ** 20) + CODE }],
])('finds %s for one problem (%#)', async (entry, files) => {
  expect((await read(within(files))).entries.s1).toBe(entry);
});

it.each([
  ['NQueen.py Main.java', codeAt('NQueen.py', 'bishop/src/Main.java')],
  ['9663.ts absent', { '9663.ts': "import './io';", 'io.ts': CODE }],
  ['9663.ts ambiguous', { '9663.ts': '// second try', 'second.ts': CODE }],
  ['9663.ts ambiguous', codeAt('9663.ts', '17997.ts')],
  ['9663.ts error', codeAt('9663.ts', 'rest.7z')],
  ['9663.ts error', codeAt('9663.ts', 'b.go')],
  ['9663.ts error', codeAt('9663.ts', '1799.py (1)')],
  ['9663.ts error', codeAt('9663.ts', '1799.pyw')],
  ['ambiguous 1799.ts', codeAt('9663/final_2026.ts', '9663/gen.ts', '1799.ts')],
  ['ambiguous ambiguous', codeAt('9663_1799.ts')],
])('finds %s for two problems (%#)', async (entries, files) => {
  expect((await read(within(files), TWO)).entries.s1).toBe(entries);
});

it("takes no student's id for a problem's", async () => {
  const { entries } = await read(codeAt('1799/1799.ts', '9663.ts', 's1/9663.ts', 's2/9663.ts'), TWO);
  expect(entries).toMatchObject({ 1799: 'ambiguous ambiguous', 9663: 'ambiguous ambiguous' });
});

it("gives a solution the files that it needs, and not another problem's", async () => {
  const main = 'class Main { Node n; Io io; public static void main(String[] a) {} }';
  const { sourceOf, unmatched } = await read(
    within({
      '9663/Main.java': main,
      '9663/Node.java': 'class Node {}',
      '1799/Main.java': main,
      '1799/Node.java': 'class Node {}',
      'util/Io.java': 'class Io {}',
    }),
    TWO,
  );
  expect(Object.keys(sourceOf('s1', '9663')?.files ?? {})).toEqual([
    '9663/Main.java',
    '9663/Node.java',
    'util/Io.java',
  ]);
  expect(unmatched).toEqual([]);
});

it.each([[['a, b: #.ts', 'c.ts']], [['x/main.ts', 'y/main.ts']], [['main.py.txt']]])(
  'shows a policy line that settles %j',
  async (paths) => {
    const files = within(codeAt(...paths));
    const line = (await read(files)).messageOf('s1')?.split('in the policy: ')[1] ?? '';
    const policy = parse(line, { schema: 'failsafe' });
    const settled = await read(files, { entryOf: (student, problem) => policy[student]?.entry[problem] });
    expect(settled.attemptOf('s1')).toMatchObject({ state: 'found', path: `s1/${paths[0]}` });
    expect(settled.unmatched).toEqual([]);
  },
);

it('links no backup of a helper', async () => {
  const { sourceOf } = await read(within({ 'main.c': C_MAIN, ...codeAt('heap.c', 'old/heap.c', 'heap - Copy.c') }));
  expect(Object.keys(sourceOf('s1')?.files ?? {})).toEqual(['heap.c', 'main.c']);
});

it('refuses a policy entry that names no file', async () => {
  const { messageOf } = await read(within(codeAt('a.ts')), { entryOf: () => 'b.ts' });
  expect(messageOf('s1')).toBe("The policy's entry b.ts names no file of this student. Choose from: a.ts.");
});

it('accounts for every file, and for clutter once', async () => {
  const { files } = await read(within(codeAt('main.ts', 'node_modules/a/a.js', 'node_modules/b.js', 'old.ts')));
  expect(files.map(({ path, fate }) => `${fate} ${path}`)).toEqual([
    'ignored other/notes.md',
    'used s1/main.ts',
    'ignored s1/node_modules',
    'ignored s1/old.ts',
  ]);
});
