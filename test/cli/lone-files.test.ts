import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findSamples } from '../../judge/cli/commands/run/samples.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { folderOf, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';

const SAMPLES = { 'test/sample-1.in': '1 2\r\n', 'test/sample-1.out': '\uFEFF3\r\n' };

function answersOf(names: string, more = {}) {
  const all = names.split(' ');
  const files = all.flatMap((name) => (name.includes('.') ? name : [`${name}.in`, `${name}.out`]));
  const root = folderOf({ ...Object.fromEntries(files.map((name) => [name, '1'])), ...more });
  const { pairs } = findSamples(join(root, all[0]), languagesOf(openWorkspace(root).settings));
  return pairs.map(({ answer }) => answer).join(' ');
}

it.each([
  ['a.py b.py test/sample-1 test/sample-2', 'test/sample-1.out test/sample-2.out'],
  ['a.py b.py a1 a2 b1', 'a1.out a2.out'],
  ['1000.py 1000 1001', '1000.out'],
  ['1.py 1 2', '1.out 2.out'],
  ['1.py 2.py 1 2', '1.out'],
  ['main.py test.py test1 big', 'big.out test1.out'],
  ['main.py t1 t2', 't1.out t2.out'],
  ['a.py 1 1.ans', '1.ans'],
])('finds the samples among %s', (names, answers) => expect(answersOf(names)).toBe(answers));

it.each([
  ['main.py a1 b1', 'several problems (a, b)'],
  ['b.py a.py a', 'another problem (a)'],
  ['1001.py 1000', 'another problem (1000)'],
])('refuses to guess among %s', (names, cause) => expect(() => answersOf(names)).toThrow(cause));

it('does not take a compiled a.out for an answer', () => {
  expect(answersOf('a.cpp a.in', { 'a.out': '\x7fELF' })).toBe('');
});

it('judges files with their imports, and writes only what --out asks for', async () => {
  const files = { 'a.ts': "import { n } from './n.ts'; console.log(n);", 'n.ts': 'export const n = 3;' };
  const root = folderOf({ ...SAMPLES, ...files, 'b.js': 'console.log(4)', 'test/sample-2.in': '' });
  const { results, warnings, exitCode } = await reportOf(root, ['run', 'a.ts', 'b.js']);
  expect([exitCode, ...results.map(({ verdict }) => verdict)]).toEqual([1, 'AC', 'WA']);
  expect(warnings.join()).toContain('test/sample-2.in was left out');
  expect(readdirSync(root).sort()).toEqual(['a.ts', 'b.js', 'n.ts', 'test']);
  expect((await judge(root, ['run', 'a.ts', '--out', 'out'])).stdout).toContain('10 s');
  expect(readdirSync(join(root, 'out'))).toContain('report.json');
});

it('says where samples belong', async () => {
  const { exitCode, stderr } = await judge(folderOf({ 'a.js': '' }), ['run', 'a.js']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('a.js has no samples')]);
});

it('judges again when an imported file is saved', async () => {
  const root = folderOf({ ...SAMPLES, 'a.ts': "import './n.ts';", 'n.ts': 'console.log(4);' });
  const watching = judge(root, ['run', 'a.ts', '--watch']);
  onTestFinished(async () => {
    watching.kill('SIGINT');
    await watching;
  });
  let printed = '';
  watching.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  await expect.poll(() => printed, { timeout: 30_000 }).toContain('WA');
  writeFiles(root, { 'n.ts': 'console.log(3);' });
  await expect.poll(() => printed, { timeout: 30_000 }).toMatch(/\bAC\b/);
});

it('names the missing answer of a file, beside the samples of another', async () => {
  const root = folderOf({ 'a.js': '', 'b.js': '', 'a-1.in': '', 'a-1.out': '', 'b-1.in': '' });
  expect((await judge(root, ['run', 'b.js'])).stderr).toContain('b-1.in has no answer');
});

it('uses samples in a workspace only for a file that names none of its problems', async () => {
  const root = folderOf({
    ...SAMPLES,
    'problems/sum.yaml': 'limits: { time: 5s, memory: 256MB }',
    'testcases/sum.yaml': 'cases: [{ input: "1", output: "4" }]',
    'a.js': 'console.log(3)',
    'sum.js': 'console.log(3)',
    'other/b.js': '',
  });
  expect((await reportOf(root, ['run', 'a.js'])).results[0].verdict).toBe('AC');
  expect((await reportOf(root, ['run', 'sum.js'])).results[0].verdict).toBe('WA');
  expect((await judge(root, ['run', 'other/b.js'])).stderr).toContain('--problem ID');
});
