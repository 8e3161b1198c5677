import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { languagesOf } from '../../../judge/languages/registry.ts';
import { solutionsInFolder } from '../../../judge/workspace/solutions/any-folder.ts';
import { readSource } from '../../../judge/workspace/solutions/source.ts';
import { folderOf } from '../../support/folder.ts';
import { zipOf } from '../../support/zip.ts';
import { CODE, codeAt, read } from './read.ts';

const PROJECTS = [
  { 'main.cpp': '#include "stack.h"\nint main() {}', 'stack.cpp': 'int top() {}', 'stack.h': 'int top();' },
  { 'main.c': '#include "stack.h"\nint main() {}', 'stack.c': 'int top() {}', 'stack.h': 'int top();' },
  { 'Main.java': 'class Main { void main() { new Stack(); } }', 'Stack.java': 'class Stack {}' },
  { 'main.py': 'import stack', 'stack.py': 'top = 1' },
  { 'index.js': "require('./stack')", 'stack.js': CODE },
  { 'main.ts': "import './stack.js'", 'stack.ts': CODE },
];
const problemsOf = (...ids: string[]) => ids.map((id) => ({ id, title: id }));
const below = (folder: string, files: object) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

function solutionsIn(folder: string) {
  const kinds = languagesOf({ languages: {} });
  const search = { root: '/none', solutionsFolder: '/none/solutions', libraries: [], kinds, skipped: new Map() };
  return solutionsInFolder({ ...search, problemIds: ['stack', 'queue'], wantedIds: [] }, folder);
}

/** Root may read anything, so it acts as nobody for the while. */
async function withUnreadable<Value>(root: string, path: string, action: () => Value): Promise<Awaited<Value>> {
  const isRoot = process.geteuid?.() === 0;
  chmodSync(root, 0o755);
  chmodSync(join(root, path), 0);
  if (isRoot) process.seteuid?.(65534);
  try {
    return await action();
  } finally {
    if (isRoot) process.seteuid?.(0);
    chmodSync(join(root, path), 0o755);
  }
}

it.each(PROJECTS)('a helper that is named for the problem is not the entry: %#', async (files) => {
  const names = Object.keys(files);
  for (const [folder, problem, ids] of [
    ['s1', 'stack', ['stack']],
    ['s1', 'stack', ['stack', 'queue']],
    ['s1/queue', 'queue', ['stack', 'queue']],
  ] as const) {
    const { sourceOf } = await read({ ...below(folder, files), 's2/a.py': CODE }, { problems: problemsOf(...ids) });
    expect(sourceOf('s1', problem)?.entry).toBe(names[0]);
    expect(Object.keys(sourceOf('s1', problem)?.files ?? {})).toEqual(names);
  }
  const found = solutionsIn(folderOf(below('work', files)));
  expect(found.map(({ problem, location }) => [problem, Object.keys(readSource(location).files)])).toEqual([
    ['stack', names],
  ]);
});

it('does not guess where one main uses the files of two problems', async () => {
  const files = { 's1/main.py': 'import stack, queue', ...codeAt('s1/stack.py', 's1/queue.py', 's2/stack.py') };
  expect((await read(files, { problems: problemsOf('stack', 'queue') })).entries.s1).toBe('ambiguous ambiguous');
});

it.each(['s1/lib', 's1/lib/heap.c', 's1/heap.h', 's1'])('an unreadable %s is an error', async (path) => {
  const root = folderOf({ 's1/main.c': 'int main() {}', ...codeAt('s1/lib/heap.c', 's1/heap.h', 's2/a.ts') });
  const { entries, messageOf } = await withUnreadable(root, path, () => read(root));
  expect(entries).toEqual({ s1: 'error', s2: 'a.ts' });
  expect(messageOf('s1')).toContain(`${path} cannot be read`);
});

it('does not take a helper for the entry where a file of another name imports it', async () => {
  const files = { 's1/solution.py': 'from stack import add', ...codeAt('s1/stack.py', 's1/queue.py', 's2/stack.py') };
  expect((await read(files, { problems: problemsOf('stack', 'queue') })).entries.s1).toMatch(
    /^ambiguous \S*queue\.py$/,
  );
});

it.each(['stack/ds', 'stack/ds/Heap.java'])('an unreadable %s is no compile error', async (path) => {
  const root = folderOf({
    'stack/app/Run.java': 'package app; import ds.Heap; class Run { void main() {} }',
    'stack/ds/Heap.java': 'package ds; class Heap {}',
  });
  const readRun = () =>
    solutionsIn(root).map(({ location }) => location.entry.endsWith('Run.java') && readSource(location));
  await expect(withUnreadable(root, path, readRun)).rejects.toThrow(/EACCES/);
});

it.each([{ checksum: 1 }, { encrypted: true }])('a helper that is %j is an error', async (quirks) => {
  const zip = zipOf([
    ['s1/main.c', 'int main() {}'],
    ['s1/heap.c', 'int top() {}', quirks],
    ['s2/a.ts', CODE],
  ]);
  expect((await read(zip)).entries.s1).toMatch(/error|ambiguous/);
});

it.each([
  ['hw1-{id}', 'hw1-beta-kim/a.ts', 'beta-kim'],
  ['{id}-hw1', 'beta-kim-hw1/a.ts', 'beta-kim'],
  ['{name}-{id}', 'beta-kim-7/a.ts', '7'],
  ['hw1-{id}-*', 'hw1-kim-a-b.ts', 'kim'],
])('the pattern %s reads %s', async (pattern, path, id) => {
  expect(Object.keys((await read(codeAt(path), { pattern })).entries)).toEqual([id]);
});
