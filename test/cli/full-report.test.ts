import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf, readText } from '../support/folder.ts';
import { judge } from '../support/judge.ts';

const filesOf = (id: string) => ({
  [`problems/${id}.yaml`]: { limits: { time: '5s', memory: '256MB' } },
  [`testcases/${id}.yaml`]: { cases: [{ input: '', output: '3' }] },
  [`solutions/${id}/a.js`]: 'console.log(3);',
});

it('keeps the report of all problems through runs of fewer, until all are judged again', async () => {
  const root = folderOf({ ...filesOf('a'), ...filesOf('b'), ...filesOf('c') });
  const idsIn = (name: string) => JSON.parse(readText(root, 'reports', name)).problems.map(({ id }) => id);
  const kept = () => readdirSync(join(root, 'reports')).filter((name) => name.startsWith('full-'));
  await judge(root, ['run']);
  const page = readText(root, 'reports/report.html');
  const first = await judge(root, ['run', 'a', '--format', 'html']);
  expect(first.stdout).toContain('3 problems is kept as reports/full-report.*');
  await judge(root, ['run', 'a', 'b']);
  await judge(root, ['run', '--format', 'junit']);
  await judge(root, ['run', 'solutions/c/a.js']);
  expect([idsIn('report.json'), idsIn('full-report.json')]).toEqual([['c'], ['a', 'b', 'c']]);
  expect(readText(root, 'reports/full-report.html')).toBe(page);
  await judge(root, ['run', '--out', 'reports']);
  expect(kept()).toEqual([]);
  await judge(root, ['run', 'a']);
  await judge(root, ['run', 'a', '--redact']);
  expect(kept()).toEqual([]);
  // A copy of the folder may lack the hidden record of what the judge wrote.
  await judge(root, ['run']);
  await judge(root, ['run', 'a']);
  rmSync(join(root, 'reports/.judge-written.json'));
  await judge(root, ['run', 'a', '--redact']);
  expect(kept()).toEqual([]);
});
