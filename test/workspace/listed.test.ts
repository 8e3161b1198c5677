import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolvePathsAndIds } from '../../judge/cli/locate.ts';
import { findSecrets } from '../../judge/handout/secrets.ts';
import { addSolutionFolders } from '../../judge/workspace/add-solutions.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { faultsOf, folderOf } from '../support/folder.ts';
import { inEnglish } from '../support/words.ts';
import { empty, SPEC, select, workspaceOf } from './selected.ts';

const listed = ({ solutions }) => solutions.map(({ problem, path }) => `${problem} ${path}`);
const filesOf = (root, path) => Object.keys(select(root, [path]).solutions[0].readSource().files);
const problem = (id, more = '') => ({
  [`problems/${id}.yaml`]: SPEC + more,
  [`testcases/${id}.yaml`]: 'cases: [{ input: 1, output: 1 }]',
});
const JAVA = 'class Main { public static void main(String[] a) { new Heap(); } }';

test('listed folders are searched however they are reached, and their helpers are not solutions', () => {
  const root = workspaceOf({
    'judge.yaml': 'solutions: [src]',
    ...problem(1000, 'expect: { src/1000/slow.js: TLE }\nreference: src/1000/fast.js'),
    ...empty('src/add.js', 'src/1000/slow.js', 'src/1000/util.js', 'solutions/1799/a.py', 'dist/1000.js'),
    'src/1000/fast.js': "require('./util'); require('../add'); // slow",
  });
  const work = select(root);
  expect(listed(work)).toEqual(['1000 src/1000/fast.js', '1000 src/1000/slow.js', '1799 solutions/1799/a.py']);
  expect([inEnglish(work.warnings), work.solutions[1].expected]).toEqual([[], ['TLE']]);
  expect(listed(select(root, ['.']))).toEqual(listed(work));
  expect(listed(select(root, [], ['1799']))).toEqual(['1799 solutions/1799/a.py']);
  expect(filesOf(root, 'src/1000/fast.js')).toEqual(['1000/fast.js', '1000/util.js', 'add.js']);
  expect(Object.keys(work.problems[0].referenceProgram.readSource().files)).toEqual(filesOf(root, 'src/1000/fast.js'));
  expect(resolvePathsAndIds(['1000', 'src'], root)).toMatchObject({ ids: ['1000'], paths: [expect.any(String)] });
});

test('a solution gets what it imports, and neither other solutions nor answers', () => {
  const root = workspaceOf({
    'judge.yaml': 'solutions: [.]',
    ...empty('a/1799.js', 'a/1799.py', 'ds/heap.py', 'math.py', 'a/h.h', 'a/h.cpp', 'testcases/x.json'),
    'a/1000.js': "1799; readFileSync('./1799.js'); require('../testcases/x.json')",
    'a/1000.py': 'import math\nfrom ds import heap\nprint(1799)',
    'a/1000.cpp': '#include "h.h"',
  });
  expect(filesOf(root, 'a/1000.js')).toEqual(['1000.js']);
  expect(filesOf(root, 'a/1000.py')).toEqual(['a/1000.py', 'ds/heap.py']);
  expect(filesOf(root, 'a/1000.cpp')).toEqual(['a/1000.cpp', 'a/h.cpp', 'a/h.h']);
});

test('a second attempt beside an entry is a solution, and both get the helper', () => {
  const root = workspaceOf({ 'r/1000/Main.java': JAVA, 'r/1000/Main_TLE.java': JAVA, 'r/1000/Heap.java': '' });
  const { solutions, warnings } = select(root, ['r']);
  expect(solutions.map((one) => Object.keys(one.readSource().files))).toEqual([
    ['Heap.java', 'Main.java'],
    ['Heap.java', 'Main_TLE.java'],
  ]);
  expect(warnings).toEqual([]);
});

test('contests and sites decide the problem, and doubt is reported', () => {
  const programmers = '프로그래머스'.normalize('NFD');
  const root = workspaceOf({
    'judge.yaml': 'solutions: [r]',
    ...problem('1850a'),
    ...problem('1000a'),
    ...problem('abc300_a'),
    ...problem('pg-1799', 'url: https://school.programmers.co.kr/learn/courses/30/lessons/1799'),
    ...empty('r/1850/A.ts', 'r/1850/B.ts', 'r/abc300/a/main.py', 'r/1000/a.py', 'r/SWEA/D1/1000. x/x.py'),
    ...empty(`r/${programmers}/1/1799. x/x.js`, 'r/백준/1000/a.py', 'r/codeforces/1000/a.py'),
  });
  const work = select(root);
  expect(listed(work)).toEqual([
    '1000 r/백준/1000/a.py',
    '1000a r/codeforces/1000/a.py',
    '1850a r/1850/A.ts',
    'abc300_a r/abc300/a',
    `pg-1799 r/${programmers}/1/1799. x/x.js`,
  ]);
  expect(inEnglish(work.warnings)).toEqual([
    expect.stringContaining('several problems: r/1000/a.py'),
    expect.stringContaining('`judge new 1850b`'),
    expect.stringMatching(/another site.*SWEA/),
  ]);
  const unlisted = workspaceOf({ ...problem('1850a'), ...empty('1850/A.ts', '1850/B.ts') });
  expect(listed(select(unlisted, ['1850'], ['1850a']))).toEqual(['1850a 1850/A.ts']);
  expect(faultsOf(() => select(root, ['r/SWEA/D1/1000. x/x.py']))[0]).toContain('another site');
});

test('a handout keeps listed folders secret, but not a library inside one', () => {
  const files = ['src/boj/1000.py', 'src/lib/heap.py'];
  const root = workspaceOf({ 'judge.yaml': 'solutions: [src]\nlibraries: [src, src/lib]', ...empty(...files) });
  const { isSecret } = findSecrets(openWorkspace(root), () => {});
  expect(files.map((path) => isSecret(join(root, path)))).toEqual([true, false]);
});

test.each([
  ['', 'solutions: [a, "1"]\n'],
  ['jobs:   2 # mine', 'jobs:   2 # mine\nsolutions: [a, "1"]\n'],
  ['solutions: a # mine\n', 'solutions: [a, "1"] # mine\n'],
  ['solutions: [ a ]\n', 'solutions: [ a, "1" ]\n'],
  ['solutions:\r\n  - a # mine\r\njobs: 2\r\n', 'solutions:\r\n  - a # mine\r\n  - "1"\r\njobs: 2\r\n'],
])('init adds folders to %j and keeps the rest', (before, after) => {
  const root = folderOf({ 'judge.yaml': before, ...empty('a/x.py', '1/x.py') });
  expect(faultsOf(() => addSolutionFolders(root, ['b', '..']))).toEqual([
    expect.stringContaining('no folder "b"'),
    expect.stringContaining('outside the workspace'),
  ]);
  addSolutionFolders(root, ['a/', '1']);
  expect(readFileSync(join(root, 'judge.yaml'), 'utf8')).toBe(after);
});
