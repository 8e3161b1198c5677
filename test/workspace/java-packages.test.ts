import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Selection } from '../../judge/workspace/selection.ts';
import { inEnglish } from '../support/words.ts';
import { select, workspaceOf } from './selected.ts';

const program = (name: string, uses = '') => `package ${name}; ${uses} class A { static void main(String[] a) {} }`;
const filesOf = ({ solutions }: Selection) =>
  solutions.map((one) => [one.path, ...Object.keys(one.readSource().files)]);

test.each([
  ['solutions/1799/src', []],
  ['solutions/1799', []],
  ['r/1799/src/main/java', ['r']],
])('sibling packages in %s are one solution', (src, paths) => {
  const root = workspaceOf({
    [`${src}/app/Main.java`]: program('app', 'import util.*; /* Unused */ class B extends U {}'),
    [`${src}/util/U.java`]: 'package util; public class U extends ds.tree.T {}',
    [`${src}/util/Unused.java`]: 'package util; class Unused {}',
    [`${src}/ds/tree/T.java`]: 'package ds.tree; public class T {}',
    [`${src}/module-info.java`]: 'module a {}',
  });
  const work = select(root, paths);
  expect(filesOf(work)).toEqual([[`${src}/app`, 'app/Main.java', 'ds/tree/T.java', 'util/U.java']]);
  expect(inEnglish(work.warnings)).toEqual([expect.stringContaining(`no main method: ${src}/util/Unused.java.`)]);
});

test('the solutions of one project stay apart, and share its helpers', () => {
  const root = workspaceOf({
    'src/p1000/Main.java': program('p1000', 'import util.U;'),
    'src/boj/B1799.java': program('boj', 'import util.U; import p1000.Main;'),
    'src/util/U.java': 'package util; public class U {}',
  });
  const work = select(root, ['src']);
  expect(filesOf(work)).toEqual([
    ['src/p1000', 'p1000/Main.java', 'util/U.java'],
    ['src/boj/B1799.java', 'boj/B1799.java', 'util/U.java'],
  ]);
  expect(inEnglish(work.warnings)).toEqual([]);
});

test('no class is added through a link, or from above the named folder', () => {
  const root = workspaceOf({
    'r/1799/app/Main.java': program('app', 'import util.U; import far.F;'),
    'r/1799/util/U.java': 'package util; public class U {}',
    'far/F.java': 'package far; public class F {}',
  });
  symlinkSync(join(root, 'far'), join(root, 'r/1799/far'));
  expect(filesOf(select(root, ['r']))).toEqual([['r/1799/app', 'app/Main.java', 'util/U.java']]);
  expect(filesOf(select(root, ['r/1799/app'], ['1799']))).toEqual([['r/1799/app', 'Main.java']]);
});
