import { appendFileSync, cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../judge/files/package.ts';
import { readGate, writeGate } from '../judge/regression/hook/gate.ts';
import { removeCall } from '../judge/regression/hook/script.ts';
import { readReport } from '../judge/workspace/report-file.ts';
import { folderOf, readText, writeFiles } from './support/folder.ts';
import { judge, reportOf } from './support/judge.ts';

const FIXTURES = join(packageRoot, 'test/fixtures/version-0.1');
const GRADE = ['grade', 'hw.yaml', '--allow-unconfined'];
const OTHER_CASES = { 'testcases/sum.yaml': 'cases: [{ input: 5 6, output: 11 }]' };

function copy() {
  const root = folderOf();
  cpSync(FIXTURES, root, { recursive: true });
  return root;
}

it('reads a report whole', () => {
  expect(readReport(join(FIXTURES, 'graded/report.json'))).toEqual(
    JSON.parse(readText(FIXTURES, 'graded/report.json')),
  );
});

it('regrades a folder with its marks, and takes its unedited grades.csv for its own', async () => {
  const root = copy();
  writeFiles(root, { 'graded/marks.csv': readText(root, 'graded/marks.csv').replace(',4,', ',5,') });
  const { students = [], exitCode } = await reportOf(root, GRADE);
  expect([exitCode, students.map(({ total }) => total), students[1].previous?.total]).toEqual([0, [99, 5], 4]);
  expect(existsSync(join(root, 'graded/judge-kept/grades.csv'))).toBe(false);
});

it('keeps what was typed into a graded folder', async () => {
  const root = copy();
  const names = ['grades.csv', 'gradebook.csv', 'feedback/bob.html'];
  for (const name of names) appendFileSync(join(root, 'graded', name), 'TYPED');
  const { exitCode, stderr } = await judge(root, GRADE);
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('"students"')]);
  for (const name of names) expect(readText(root, 'graded/judge-kept', name)).toContain('TYPED');
});

it("follows a handout's record", async () => {
  const root = writeFiles(copy(), { 'testcases/sum.yaml': 'cases: [{ input: 5 6, output: 11, sample: true }]' });
  expect((await judge(root, ['handout', 'hw.yaml', '--out', 'handout'])).exitCode).toBe(0);
  expect(readText(root, 'handout/testcases/sum/1.in')).toContain('5 6');
});

it('replaces an export and a bundle, and keeps the earlier ones', async () => {
  const root = writeFiles(copy(), OTHER_CASES);
  appendFileSync(join(root, 'Main.js'), '// TYPED');
  await judge(root, ['export', 'tests', 'sum', '--out', 'exported', '--force']);
  await judge(root, ['bundle', 'solutions/sum/a.js', '--out', 'Main.js']);
  expect(readdirSync(join(root, 'exported'))).toEqual(['1.in', '1.out']);
  expect(readdirSync(join(root, 'exported.kept'))).toEqual(['.gitignore', ...readdirSync(join(FIXTURES, 'exported'))]);
  expect(['Main.js', 'Main.js.kept'].map((name) => readText(root, name).includes('TYPED'))).toEqual([false, true]);
});

it('reads and removes a hook, but not a line that was added to it', () => {
  const hook = join(copy(), 'hook');
  expect([...readGate(join(hook, 'judge-pre-push'))]).toEqual([['', []]]);
  writeFiles(hook, { 'pre-push': readText(hook, 'pre-push').replace('# judge: end', 'make lint\n$&') });
  writeGate(join(hook, 'judge-pre-push'), new Map());
  removeCall(join(hook, 'pre-push'));
  expect([existsSync(join(hook, 'judge-pre-push')), readText(hook, 'pre-push')]).toEqual([
    false,
    '#!/bin/sh\n# make lint\n',
  ]);
});
