import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { filesWithin } from '../../judge/discovery/source-tree.ts';
import { rangeOf } from '../../judge/regression/git/range.ts';
import { findRepository } from '../../judge/regression/git/repository.ts';
import { pairSolutions } from '../../judge/regression/pairs.ts';
import { findScope } from '../../judge/regression/scope/scope.ts';
import { fingerprintOf, readCommit, readScope, readVersion } from '../../judge/regression/version.ts';
import { folderOf, writeFiles } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { repositoryOf, under } from './repository.ts';

const LIMITS = 'limits: { time: 5s, memory: 256MB }\n';
const CASES = 'cases:\n  - { input: 1 2, output: 3 }\n';
const MADE = 'cases:\n  - { generate: 1 }\n';
const problem = (id, more = '', cases = CASES) => ({
  [`problems/${id}.yaml`]: LIMITS + more,
  [`testcases/${id}.yaml`]: cases,
});
const FILLERS = Array.from({ length: 22 }, (_, n) => 5000 + n);

const WORKSPACE = Object.assign(
  {
    'judge.yaml': 'libraries: [lib]\nsolutions: [boj, src]\n',
    'tsconfig.json': { extends: './base.json' },
    'base.json': { compilerOptions: { paths: { queue: ['./lib/fifo.ts'] } } },
    'lib/heap.py': 'import sift\n',
    'lib/sift.py': 'STEP = 1\n',
    'lib/fifo.ts': 'export {};',
    'lib/lifo.ts': 'export const top = 1;',
    'lib/dice.py': 'SIDES = 6\n',
    'solutions/plain/a.py': 'print(3)',
    'solutions/heaps/a.py': 'import heap\n',
    'solutions/alias/a.ts': "import 'queue';",
    'solutions/linked/b.py': 'print(4)',
    'solutions/borrow/a.py': 'print(5)',
    'solutions/made/a.py': 'print(6)',
    'solutions/escaped/a.py': 'print(7)',
    'solutions/flat/a.py': 'print(8)',
    'solutions/outside/a.py': 'print(9)',
    'problems/made/gen.py': 'import shape\n',
    'problems/made/shape.py': 'import dice\n',
    'problems/flat_gen.py': 'import common\n',
    'problems/parts/common.py': 'N = 1\n',
    'problems/include/testlib.h': '// first',
    'problems/native/gen.cpp': '#include "testlib.h"\nint main() {}',
    'solutions/native/a.py': 'print(10)',
    'tools/gen.py': 'import dice\n',
    'testcases/plain/1.in': '1 2',
    'testcases/자료/1 a.in': '1 2',
    'boj/1000. A+B/A+B.py': 'import util\n',
    'boj/1000. A+B/README.md': '# 1000',
    'boj/util.py': 'import deep\n',
    'boj/deep.py': 'X = 1\n',
    'boj/flat/1001.py': 'print(1)',
    'boj/flat/1002.cpp': '#include "part.h"\nint main() {}',
    'boj/flat/part.h': '// part',
    'boj/1003/main.py': 'import other\n',
    'boj/1003/other.py': 'print(2)',
    'boj/calls/1005.py': 'import twice\ndef add(a, b): return a + b\n',
    'boj/calls/1006.py': 'def sub(a, b): return a - b\n',
    'boj/calls/twice.py': 'TWO = 2\n',
    'boj/calls/named.py': 'def mul(a, b): return a * b\n',
    'boj/models#2/best.py': 'import deep\n',
    'boj/flat/1008.py': 'print(8)',
    'src/p1004/Main.java':
      'package p1004;\nimport kit.Io;\nclass Main { public static void main(String[] a) { new Io(); } }',
    'src/kit/Io.java': 'package kit;\npublic class Io {}',
    'lib/Tree.java': 'public class Tree {}',
    'solutions/packed/p/Main.java': 'package p;\nclass Main { public static void main(String[] a) { new kit.Io(); } }',
    'solutions/packed/kit/Io.java': 'package kit;\npublic class Io { Tree tree; }',
    'solutions/heaps/pool/main.py': 'print(3)',
    'solutions/heaps/pool/part.py': 'import sift\n',
    'solutions/linked/whole/main.py': 'import pool.part\n',
    'solutions/twin/a.py': 'print(11)',
    'solutions/folded/a.py': 'print(12)',
    'boj/calls/both.py': 'def div(a, b): return a / b\n',
    'boj/flat/1010.py': 'print(10)',
  },
  ...['plain', 'heaps', 'alias', 'linked', 'packed', 1000, 1001, 1002, 1003, 1004, 1010].map((id) => problem(id)),
  ...Object.entries({ 1005: 'add', 1006: 'sub', 1007: 'mul', 1011: 'div', 1012: 'div' }).map(([id, name]) =>
    problem(id, `function: ${name}\n`, 'cases:\n  - { args: [1, 2], returns: 3 }\n'),
  ),
  problem(1008, 'reference: boj/models#2/best.py\n', 'cases:\n  - { input: 1 2 }\n'),
  problem('borrow', '', 'cases:\n  - { inputFile: ./plain//1.in, output: 3 }\n'),
  problem('escaped', '', 'cases:\n  - { inputFile: "\\uC790\\uB8CC/1 a.in", output: 3 }\n'),
  problem('folded', '', 'cases:\n  - inputFile: "pla\\\n      in/1.in"\n    output: 3\n'),
  problem('pg-1010', 'url: https://www.acmicpc.net/problem/1010\n'),
  problem('twin', 'generator: same/gen.py\nreference: a.py\n', MADE),
  problem('made', 'generator: made/gen.py\nreference: a.py\n', MADE),
  problem('native', 'generator: native/\nreference: a.py\n', MADE),
  problem('flat', 'generator: flat_gen.py\nreference: a.py\n', MADE),
  problem('outside', 'generator: ../tools/gen.py\nreference: { program: ../solutions/plain/a.py }\n', MADE),
  ...FILLERS.map((id) => ({
    ...problem(id),
    [`boj/Bronze/${id}. T${id}/main.py`]: `def main(): print(${id})`,
    [`src/p${id}/Main.java`]: `package p${id};\nclass Main { public static void main(String[] a) {} }`,
  })),
);

/** Each row is a change, in which `null` removes a path, and the problems that the check must judge for it. */
const CHANGES = [
  ['a solution, its link, and a reference', { 'solutions/plain/a.py': 'print(0)' }, 'linked outside plain'],
  ['cases', { 'testcases/1001.yaml': CASES.replace('3', '4') }, '1001'],
  ["another problem's data", { 'testcases/plain/1.in': '2 2' }, 'borrow folded'],
  ['data that is named with escapes', { 'testcases/자료/1 a.in': '2 2' }, 'escaped'],
  ['a library file that another imports', { 'lib/sift.py': 'STEP = 2' }, 'heaps linked'],
  ['a library file that is removed', { 'lib/sift.py': null }, 'heaps linked'],
  ['a library file with an alias', { 'lib/fifo.ts': 'export const a = 1;' }, 'alias'],
  ['an alias', { 'base.json': { compilerOptions: { paths: { queue: ['./lib/lifo.ts'] } } } }, 'alias'],
  ['a library file of generators', { 'lib/dice.py': 'SIDES = 8' }, 'made outside twin'],
  ['testlib.h', { 'problems/include/testlib.h': '// second' }, 'native'],
  ['a helper below a generator', { 'problems/parts/common.py': 'N = 2' }, 'flat'],
  ['a neighbour of a neighbour', { 'boj/deep.py': 'X = 2' }, '1000 1008'],
  ['an import that only the base has', { 'boj/1000. A+B/A+B.py': 'print(3)' }, '1000'],
  ['a header', { 'boj/flat/part.h': '// other' }, '1002'],
  ['the entry of a folder', { 'boj/1003/main.py': null }, '1003'],
  ['a Java package', { 'src/kit/Io.java': 'package kit;\npublic class Io { int a; }' }, '1004'],
  ['a Java entry', { 'src/p1004/Main.java': 'package p1004;\nclass Main { void main() {} }' }, '1004'],
  ['a function with a helper', { 'boj/calls/twice.py': 'TWO = 3' }, '1005'],
  ['a file that only its function names', { 'boj/calls/named.py': 'def mul(a, b): return 0' }, '1007'],
  ['a removed solution', { 'boj/flat/1001.py': null, 'solutions/heaps/a.py': null }, ''],
  ['a moved solution', { 'boj/flat/1001.py': null, 'solutions/1001/a.py': 'print(1)' }, '1001'],
  ['a new problem', { ...problem(1009), 'boj/flat/1009.py': 'print(9)' }, '1009'],
  ['a library class that a package uses', { 'lib/Tree.java': 'public class Tree { int a; }' }, 'packed'],
  ['a function, which frees a file', { 'problems/1012.yaml': `${LIMITS}function: half` }, '1011'],
  ['a function, which loses its file', { 'problems/1007.yaml': `${LIMITS}function: times` }, ''],
  ['a site, which frees a file', { 'problems/pg-1010.yaml': `${LIMITS}url: https://programmers.co.kr` }, '1010'],
  ['a site, which loses its file', { 'problems/1001.yaml': `${LIMITS}url: https://programmers.co.kr` }, ''],
  [
    'settings that no verdict depends on',
    { 'judge.yaml': `# Mine\njobs: 1\nnewSolution: a.ts\n${WORKSPACE['judge.yaml']}` },
    '',
  ],
  ['a removed problem', { 'problems/1001.yaml': null }, ''],
  ['a document', { 'boj/1000. A+B/README.md': '# A+B' }, ''],
] as const;

describe('a check among many problems', () => {
  let made: ReturnType<typeof repositoryOf>;
  let root: string;
  beforeEach(() => {
    made = repositoryOf(under('ws', WORKSPACE));
    root = join(made.top, 'ws');
    symlinkSync('../plain/a.py', join(root, 'solutions/linked/a.py'));
    symlinkSync('../../heaps/pool', join(root, 'solutions/linked/whole/pool'));
    symlinkSync('made', join(root, 'problems/same'));
    made.commit();
    made.git('tag', 'start');
  });
  const change = (files) => {
    for (const [path, data] of Object.entries(files)) {
      if (data === null) rmSync(join(root, path));
      else writeFiles(root, { [path]: data });
    }
  };

  async function compare(rev: string | undefined, isNarrowed: boolean) {
    const repository = findRepository(root);
    const range = rangeOf(repository, { rev, base: 'start' });
    const scope = isNarrowed ? await findScope(root, repository, range, { isAskedFor: () => false }) : undefined;
    const folder = folderOf();
    const working = () => (scope ? readScope(scope) : readVersion(root));
    const after = range.rev ? readCommit(repository, range.rev, join(folder, 'rev'), { scope }) : working();
    const base = readCommit(repository, range.base, join(folder, 'base'), { folders: ['boj', 'src'], scope });
    const { changed, unchanged, removed } = pairSolutions(after, base, () => true);
    const pairs = changed.map(({ before, after: one }) => ({
      problem: one.problem,
      paths: [before?.path, one.path],
      keys: [before && fingerprintOf(base, before), fingerprintOf(after, one)],
    }));
    const counted = unchanged + (scope?.settled.length ?? 0);
    return { found: { pairs, counted, removed: removed.map(({ path }) => path) }, written: filesWithin(folder) };
  }

  it.each(CHANGES)('finds what a reading of everything finds, after a change of %s', async (name, files, judged) => {
    change(files);
    const { found } = await compare(undefined, false);
    expect([...new Set(found.pairs.map(({ problem }) => problem))].sort().join(' ')).toBe(judged);
    const narrowed = await compare(undefined, true);
    expect(narrowed.found).toEqual(found);
    if (name !== 'a removed problem')
      expect(narrowed.written.filter((path) => /\/50\d\d\b/.test(path.split('/ws/')[1]))).toEqual([]);
    made.commit();
    expect((await compare('HEAD', true)).found).toEqual(found);
    // The commit is judged even where the working tree no longer has its change.
    const rev = made.git('rev-parse', 'HEAD').stdout;
    made.git('revert', '--no-commit', 'HEAD');
    expect((await compare(rev, true)).found).toEqual(found);
  });

  it.each([
    ['judge.yaml', `timeScale: 2\n${WORKSPACE['judge.yaml']}`],
    ['.gitattributes', '*.in eol=crlf\n'],
  ])('reads every problem after a change of %s that may bear on all', async (name, text) => {
    made.commit({ [`ws/${name}`]: text });
    const repository = findRepository(root);
    const range = rangeOf(repository, { rev: 'HEAD', base: 'start' });
    expect(await findScope(root, repository, range, { isAskedFor: () => false })).toBeUndefined();
  });

  it('blocks a worse solution, counts the others, and holds a named one to its expectation', async () => {
    change({ 'boj/flat/1001.py': 'print(3)' });
    made.commit();
    writeFiles(root, { 'boj/flat/1001.py': 'print(2)' });
    const worse = await judge(root, ['check', '--base', 'HEAD']);
    expect([worse.exitCode, worse.stdout]).toEqual([1, expect.stringMatching(/worse +boj\/flat\/1001.py/)]);
    const named = await judge(root, ['check', 'solutions/borrow', '--no-base', '--json']);
    expect([named.exitCode, JSON.parse(named.stdout).results.length]).toEqual([1, 1]);
  });

  it('reads the files behind a link to a folder', async () => {
    change({ 'data/1.in': '1 2', 'testcases/borrow.yaml': 'cases:\n  - { inputFile: far/1.in, output: 3 }\n' });
    symlinkSync('../data', join(root, 'testcases/far'));
    made.commit();
    made.git('tag', '-f', 'start');
    change({ 'data/1.in': '2 1' });
    const { found } = await compare(undefined, true);
    expect(found.pairs.map(({ paths }) => paths)).toEqual([['solutions/borrow/a.py', 'solutions/borrow/a.py']]);
  });
});
