import { chmodSync, existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { type Files, folderOf, readText } from '../../support/folder.ts';
import { judge, reportOf, resultNamed } from '../../support/judge.ts';

const sum = (result: string) =>
  `const [a, b] = require('fs').readFileSync(0, 'utf8').trim().split(' ').map(Number); console.log(${result});`;
const PROBLEM = {
  'metadata.yaml': 'title: Sum\ntimeLimitMs: 1000\nmemoryLimitMb: 128\nauthors:\n  correct.js: Ann\n',
  'sample_1.in': '1 2\n',
  'sample_1.out': '3\n',
  'correct.js': sum('a + b'),
};

function cloneOf(files: Files = {}) {
  const own = Object.entries({ ...PROBLEM, ...files }).map(([name, data]) => [`testcase/boj/1000/${name}`, data]);
  return folderOf({ LICENSE: 'Terms', 'third_party/testlib/testlib.h': '', ...Object.fromEntries(own) });
}

async function imported(clone: string, files: Files, ...ids: string[]) {
  const root = folderOf({ 'judge.yaml': 'solutions: [boj]', 'problems/.keep': '', 'boj/.keep': '', ...files });
  return { root, ...(await judge(root, ['import', 'testcase-ac', clone, ...ids])) };
}

test('writes a problem with its credit, statement and allowances, and names what it leaves out', async () => {
  const statement = '[link](https://www.acmicpc.net/problem/1000)\n### 문제 설명\nAdd.\n';
  const files = { 'boj/1000/a.js': sum('a + b'), 'boj/1000/README.md': statement, 'boj/2000.js': '' };
  const { root, stdout } = await imported(cloneOf(), files);
  expect(stdout).toContain('not in the archive: 2000');
  expect(readText(root, 'problems/1000.yaml')).toContain('# correct.js is by Ann.');
  expect(readText(root, 'problems/1000/statement.md')).toBe(statement);
  const { problems, results } = await reportOf(root);
  expect(problems[0]?.origin).toMatch(/testcase-ac.*not the site's own/);
  expect(results.map(({ verdict, limits }) => [verdict, limits.cpuMs])).toEqual([['AC', 5000]]);
});

test('stress calls each generator with a seed alone', async () => {
  const seeded = (input: string) => `if (process.argv.length !== 3) process.exit(1); console.log('${input}');`;
  const clone = cloneOf({ 'generator_a.js': seeded('1 1'), 'generator_b.js': seeded('-5 1'), 'singlegen.js': 'oops' });
  const { root } = await imported(clone, { 'boj/1000.js': sum('Math.abs(a + b)') });
  const { stdout, exitCode } = await judge(root, ['stress', 'boj/1000.js', '--seed', '1']);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('generator_b.js')]);
});

test.each([
  ['a sample that the reference fails', { 'sample_1.out': '4\n' }],
  ['the answers of a reference that fails a sample', { 'correct.js': sum('a * b'), 'testcase_1.txt': '5 5\n' }],
])('does not charge a solution with %s', async (_, files) => {
  const { root } = await imported(cloneOf(files), { 'boj/1000.js': sum('a + b') });
  expect(resultNamed(await reportOf(root), '1000.js').verdict).toBe('JE');
});

test('does not charge a solution with a typed input that the validator rejects', async () => {
  const root = folderOf({
    'problems/p.yaml': { origin: 'a book', limits: { time: 2, memory: 256 }, validator: 'no.js' },
    'problems/no.js': 'process.exit(1)',
    'testcases/p.yaml': 'cases: [{ input: 1 2, output: 4, sample: true }]',
    'solutions/p/a.js': sum('a + b'),
  });
  expect(resultNamed(await reportOf(root), 'a.js').verdict).toBe('JE');
});

test('a generator that fails makes a JE of its own cases alone', async () => {
  const clone = cloneOf({ 'generator.js': 'process.exit(1)', 'singlegen.js': 'console.log("2 2")' });
  const { root } = await imported(clone, { 'boj/1000.js': sum('a + b') });
  const { cases } = resultNamed(await reportOf(root), '1000.js');
  expect(cases.map(({ verdict }) => verdict)).toEqual(['AC', ...Array(10).fill('JE'), 'AC']);
});

test('stress names no size for a generator that takes only a seed', async () => {
  const { root } = await imported(cloneOf({ 'generator.js': 'console.log("1 1")' }), { 'boj/1000.js': sum('a + b') });
  const { stdout } = await judge(root, ['stress', 'boj/1000.js', '--count', '2']);
  expect(stdout).toContain('Seed 1, 1 repeat skipped.');
});

test('grade names every imported case to delete, and grades the class without them', async () => {
  const clone = cloneOf({ 'generator.js': 'if (process.argv[2] < 20) process.exit(1); console.log("2 2")' });
  const { root } = await imported(clone, { 'class/kim/1000.js': sum('a + b') }, '1000');
  const grade = () => judge(root, ['grade', 'class', '-p', '1000']);
  expect((await grade()).stderr).toContain(
    'testcases/1000.yaml, and run this command again: generator-7, generator-12\n',
  );
  const cases = readText(root, 'testcases/1000.yaml');
  writeFileSync(join(root, 'testcases/1000.yaml'), cases.replace(/^.*name: generator-(7|12),.*\n/gm, ''));
  expect(await grade()).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/kim +100/) });
});

test('grade stops before the class if the reference fails an imported sample', async () => {
  const clone = cloneOf({ 'sample_2.in': '2 2\n', 'sample_2.out': '5\n' });
  const { root } = await imported(clone, { 'class/kim/1000.js': sum('a + b') }, '1000');
  const { stderr, exitCode } = await judge(root, ['grade', 'class', '-p', '1000']);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/gets WA on case sample_2.*compare each sample/s)]);
});

test('a run with --format none keeps the earlier report', async () => {
  const { root } = await imported(cloneOf({ 'testcase_1.txt': '5 5\n' }), { 'boj/1000.js': sum('a * b') });
  await judge(root, ['run']);
  const before = readText(root, 'reports/report.json');
  const { stdout } = await judge(root, ['run', 'boj/1000.js', '--case', 'testcase_1', '--format', 'none']);
  expect([stdout, readText(root, 'reports/report.json')]).toEqual([expect.stringContaining('WA on case'), before]);
});

test('Ctrl-C while the import looks for a toolchain writes nothing', async () => {
  const tools = folderOf({ python: '#!/bin/sh\nkill -INT $PPID\nexit 130\n' });
  chmodSync(join(tools, 'python'), 0o755);
  const settings = { 'judge.yaml': { solutions: ['boj'], languages: { python: { command: join(tools, 'python') } } } };
  const { root, exitCode } = await imported(cloneOf({ 'correct_b.py': '' }), settings, '1000');
  expect([exitCode, readdirSync(join(root, 'problems'))]).toEqual([130, ['.keep']]);
});

test('a handout holds neither the reference nor a generator', async () => {
  const { root } = await imported(cloneOf({ 'generator.js': 'console.log(1, 1)' }), {}, '1000');
  const out = join(folderOf(), 'out');
  expect((await judge(root, ['handout', '1000', '--out', out])).exitCode).toBe(0);
  expect(readdirSync(out, { recursive: true }).join()).not.toMatch(/correct|generator/);
  expect(readText(out, 'problems/1000.yaml')).toContain('allowances: boj');
});

test.each<[string, (clone: string) => unknown]>([
  ['not the top folder', (clone) => rmSync(join(clone, 'testcase'), { recursive: true })],
  ['partial', (clone) => rmSync(join(clone, 'third_party'), { recursive: true })],
  ['leads outside', (clone) => symlinkSync(join(folderOf({ x: '1' }), 'x'), join(clone, 'testcase/boj/1000/a.in'))],
  [
    'correct.js: This file is missing',
    (clone) => {
      const git = (...args: string[]) => execaSync('git', args, { cwd: clone });
      git('init');
      git('add', '.');
      git('-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-m', 'All');
      rmSync(join(clone, 'testcase/boj/1000/correct.js'));
    },
  ],
])('a bad clone writes nothing: %s', async (message, spoil) => {
  const clone = cloneOf();
  spoil(clone);
  const { root, stderr, exitCode } = await imported(clone, {}, '1000');
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect([readdirSync(join(root, 'problems')), existsSync(join(root, 'testcases'))]).toEqual([['.keep'], false]);
});

test('broken metadata is named by its line', async () => {
  const { stderr } = await imported(cloneOf({ 'metadata.yaml': 'title: a\ntimeLimitMs: soon\n' }), {}, '1000');
  expect(stderr).toContain('metadata.yaml:2');
});
