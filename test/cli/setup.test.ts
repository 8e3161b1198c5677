import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf, readText, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';

it('makes a workspace in which the judge runs, and overwrites nothing the second time', async () => {
  const parent = folderOf();
  const root = join(parent, '내 채점기');
  expect(await judge(parent, ['init', '내 채점기'])).toMatchObject({ exitCode: 0 });
  const report = await reportOf(root, ['run', 'solutions/9663/bitmask.ts', '--case', 'n8']);
  expect(report).toMatchObject({ exitCode: 0, results: [{ verdict: 'AC' }] });
  expect(readText(root, 'problems/9663.yaml')).toMatch(/^title: N-Queen\n/);

  writeFiles(root, { 'problems/1799.yaml': 'mine' });
  expect(await judge(root, ['init'])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('left') });
  expect(readText(root, 'problems/1799.yaml')).toBe('mine');
});

it('refuses to make a workspace where a file is', async () => {
  const { exitCode, stderr } = await judge(folderOf({ taken: '' }), ['init', 'taken']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Name another folder')]);
});

it('points to init where there is no workspace', async () => {
  expect(await judge(folderOf(), ['run'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('judge init'),
  });
});
