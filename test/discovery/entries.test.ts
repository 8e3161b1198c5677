import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProblem } from '../../judge/authoring/new.ts';
import { idsInPath } from '../../judge/discovery/problem-id.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import { findNamedProblems, findSolutions } from '../../judge/workspace/solutions/solutions.ts';
import { readSource } from '../../judge/workspace/solutions/source.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { read } from '../classroom/intake/read.ts';
import { folderOf } from '../support/folder.ts';

const KINDS = languagesOf({ languages: {} });
const MAIN = 'class Main { public static void main(String[] a) {} }';
const JUNIT = 'import org.junit.Test;\nclass MainTest { @Test void works() { Main.main(null); } }';

function repositoryOf(files, ids = ['1001']) {
  const problems = ids.flatMap((id) => [
    [`problems/${id}.yaml`, 'limits: { time: 1s, memory: 64MB }'],
    [`testcases/${id}.yaml`, 'cases: [{ input: 1, output: 1 }]'],
  ]);
  return openWorkspace(
    folderOf({ 'judge.yaml': 'solutions: [src]', 'src/README.md': '', ...Object.fromEntries(problems), ...files }),
  );
}

test.each([
  ['a.test.ts', "import './a';", false],
  ['a.spec.js', '', false],
  ['__tests__/b.ts', "import '../a';", false],
  ['a_test.ts', "import { test } from 'vitest';", false],
  ['test_a.py', 'from a import f\ndef test_f():\n    assert f()\n', false],
  ['a_test.py', 'import a\nprint(a.f())\n', false],
  ['tests/all.py', 'import unittest\n', false],
  ['conftest.py', '', false],
  ['MainTest.java', JUNIT, false],
  ['a_test.cpp', '#include <gtest/gtest.h>\n', false],
  ['tests/a.rs', '#[test]\nfn works() {}\n', false],
  ['test.py', 'import sys\nprint(1)\n', true],
  ['Test.java', MAIN, true],
  ['PrimalityTest.java', MAIN, true],
  ['primality_test.py', 'import math\ndef test_prime(n): pass\nprint(input())\n', true],
  ['test_1001.py', 'import math\ndef solution(n): pass\n', true],
  ['shortest.py', 'import unittest\ndef solution(): pass\n', true],
  ['test.js', 'console.log(1);', true],
  ['test.rs', 'fn main() {}\n#[test]\nfn works() {}\n', true],
])('%s with %j is a solution: %s', (name, text, isSolution) => {
  for (const folder of ['src/1001', 'solutions/1001']) {
    const files = { [`${folder}/a.ts`]: '', [`${folder}/a.py`]: '', [`${folder}/${name}`]: text };
    const { solutions, warnings } = findSolutions(repositoryOf(files), KINDS);
    const expected = ['a.py', 'a.ts', ...(isSolution ? [name] : [])].map((one) => `${folder}/${one}`);
    expect([solutions.map(({ path }) => path).sort(), warnings]).toEqual([expected.sort(), []]);
  }
});

test('a test counts where the problem or the user asks for it', () => {
  const text = 'def test_one(): pass\n';
  const workspace = repositoryOf({ 'src/test_pad.py': text, 'src/1001/test_a.py': text }, ['1001', 'test_pad']);
  const pathsOf = (wanted) => findSolutions(workspace, KINDS, wanted).solutions.map(({ path }) => path);
  expect(pathsOf({})).toEqual(['src/test_pad.py']);
  expect(pathsOf({ paths: [join(workspace.root, 'src/1001/test_a.py')] })).toEqual(['src/1001/test_a.py']);
});

test("a folder's program is built without its tests", () => {
  const { solutions, warnings } = findSolutions(
    repositoryOf({ 'src/1001/Main.java': MAIN, 'src/1001/MainTest.java': JUNIT }),
    KINDS,
  );
  expect([solutions.map(({ location }) => Object.keys(readSource(location).files)), warnings]).toEqual([
    [['Main.java']],
    [],
  ]);
});

test.each([
  ['coin-change/4021bo.py', ['coin-change']],
  ['coin-change/kim1799.py', ['coin-change']],
  ['9663/ann-lee-123.py', ['9663']],
  ['1000/kim777.py', ['1000']],
  ['1000/kim1234.py', ['1000']],
  ['1000/fibo1799.py', ['1799']],
  ['1000/1003.py', []],
  ['coin-change/1463.py', []],
  ['9663/boj1799.py', ['1799']],
  ['week1/kim1799.py', ['1799']],
])('%s names %j', (path, ids) => {
  expect(idsInPath(path, ['coin-change', '1000', '1799', '9663'])).toEqual(ids);
});

test('solutions name their problems and sites, and a new problem is of that site', () => {
  const paths = ['src/백준/1001.py', 'src/프로그래머스/1001. 합/합.js', 'src/leetcode/12. Roman/a.py', 'src/2557.py'];
  const workspace = repositoryOf(Object.fromEntries(paths.map((path) => [path, ''])));
  expect(findNamedProblems(workspace, KINDS).map(({ id, site }) => `${id} ${site}`)).toEqual(
    expect.arrayContaining(['1001 acmicpc.net', '1001 programmers.co.kr', '2557 undefined']),
  );
  expect(createProblem(workspace, '12', {}).paths.filter((path) => path.startsWith('solutions/'))).toEqual([]);
  expect(readFileSync(join(workspace.root, 'problems/12.yaml'), 'utf8')).toContain('url: https://leetcode.com/');
});

test('where the text leaves doubt about a function, the file is judged', async () => {
  const problems = ['double', 'square'].map((name, n) => ({
    id: `q${n}`,
    title: '',
    callee: { kind: 'function', name },
  }));
  const double = 'function double(x) {}\nconst sq = (x) => x;\n';
  const files = {
    'key/hw.js': `${double}module.exports = { double, square: sq };`,
    'as/hw.ts': `${double}export { double, sq as square };`,
    'string/q0.js': `${double}exports['square'] = sq;`,
    'misspelt/q0.js': `${double}function sqaure(x) {}`,
    'missing/hw.js': double,
    'skipped/q0.js': double,
    'default/hw.js': 'export default function double(x) {}',
  };
  const { entries } = await read(files, { problems: problems.map((one) => ({ ...one, title: one.id })) });
  expect(entries).toEqual({
    key: 'hw.js hw.js',
    as: 'hw.ts hw.ts',
    string: 'q0.js q0.js',
    misspelt: 'q0.js q0.js',
    missing: 'hw.js hw.js',
    skipped: 'q0.js absent',
    default: 'hw.js absent',
  });
});
