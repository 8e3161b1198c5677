import { appendFileSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf, readText, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';

const CLASS = {
  'problems/p.yaml': 'limits: { time: 5s, memory: 256MB }',
  'testcases/p.yaml': 'cases: [{ input: SECRETIN, output: SECRETOUT }]',
  'class/ann.js': 'console.log(1);',
  'solutions/p/a.js': 'console.log(1);',
};
const GRADE = ['grade', 'class', '--out', 'out', '--allow-unconfined'];

const leaksIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => statSync(join(folder, name)).isFile() && readText(folder, name).includes('SECRET'),
  );

it.each([
  ['report.md', ['run', '--out', 'out']],
  ['feedback/ann.html', GRADE],
  ['assignment.json', GRADE],
  ['outcomes.log', GRADE],
])("refuses a user's own %s before it judges", async (name, args) => {
  const root = folderOf({ ...CLASS, [`out/${name}`]: 'mine' });
  const { exitCode, stderr } = await judge(root, args);
  expect([exitCode, readText(root, 'out', name), stderr.includes('WA')]).toEqual([2, 'mine', false]);
});

it('keeps a typed grade, says each time where it belongs, and leaves no old grades', async () => {
  const root = folderOf(CLASS);
  await judge(root, GRADE);
  appendFileSync(join(root, 'out/grades.csv'), 'TYPED');
  await judge(root, GRADE);
  writeFiles(root, { 'policy.yaml': 'students: { ann: { score: { p: 80 }, reason: appeal } }' });
  const { exitCode, stderr } = await judge(root, [...GRADE, '--policy', 'policy.yaml', '--format', 'json']);
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('"students"')]);
  expect(readText(root, 'out/judge-kept/grades.csv')).toContain('TYPED');
  expect(existsSync(join(root, 'out/report.html'))).toBe(false);
});

it('leaves no hidden data in a redacted folder, and loses no outcome and no edit', async () => {
  const root = folderOf(CLASS);
  await judge(root, [...GRADE, '--reveal', '--format', 'html,junit,md']);
  appendFileSync(join(root, 'out/junit.xml'), 'TYPED');
  expect(leaksIn(join(root, 'out'))).toEqual(
    expect.arrayContaining(['feedback/ann.html', 'junit.xml', 'outcomes.log']),
  );
  await judge(root, [...GRADE, '--redact', '--format', 'json']);
  expect(leaksIn(join(root, 'out'))).toEqual([]);
  expect(
    leaksIn(join(root, '.judge-private'))
      .map((path) => path.split('/').at(-1))
      .sort(),
  ).toEqual(['junit.xml', 'outcomes.log']);
  await reportOf(root, GRADE);
  expect(readText(root, 'out/outcomes.log').trim().split('\n')).toHaveLength(1);
});

it('redacts what an earlier run left, and refuses a folder that holds its full input', async () => {
  const root = folderOf(CLASS);
  await judge(root, ['run', '--format', 'json,junit']);
  expect((await judge(root, ['report', 'reports/report.json', '--redact'])).exitCode).toBe(2);
  for (const format of ['csv', 'md']) await judge(root, ['run', '--redact', '--format', format]);
  expect(readdirSync(join(root, 'reports'))).toEqual(['.judge-written.json', 'report.csv', 'report.md']);
  expect(leaksIn(join(root, 'reports'))).toEqual([]);
});

it("takes no other run's report for an edit when several write at once", async () => {
  const root = folderOf(CLASS);
  const runs = await Promise.all([1, 2, 3].map(() => judge(root, ['run', '--format', 'json'])));
  expect(runs.map(({ exitCode }) => exitCode)).toEqual([1, 1, 1]);
  expect(readdirSync(join(root, 'reports'))).toEqual(['.judge-written.json', 'report.json']);
});

it('keeps a file that --force replaces in the workspace', async () => {
  const root = folderOf({ ...CLASS, 'hw.yaml': 'mine' });
  await judge(root, ['new', 'hw', '--assignment', '--force']);
  expect(readText(root, '.judge-private/replaced/hw.yaml')).toBe('mine');
});
