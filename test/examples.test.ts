import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../judge/files/package.ts';
import type { VerifyReport } from '../judge/model/commands/verify.ts';
import { judge } from './support/judge.ts';
import { needs } from './support/requirements.ts';

it.concurrent.for(['queens', 'guess', 'even', 'stack'])('the example %s passes every check', async (id) => {
  const args = [
    '-C',
    join(packageRoot, 'examples/problems'),
    'verify',
    id,
    '--json',
    '--no-cache',
    '--time-scale',
    '5',
  ];
  const { exitCode, stdout } = await judge(packageRoot, args);
  const [{ checks }]: [VerifyReport] = JSON.parse(stdout).problems;
  expect(checks.filter(({ state }) => state !== 'passed')).toEqual([]);
  expect(checks.find(({ name }) => name === 'solutions')?.summary).toBe('2 of 2 verdicts as expected');
  expect(exitCode).toBe(0);
});

it.runIf(needs('python3'))('each solution of the unit tests example gets its verdict', async () => {
  const args = ['-C', join(packageRoot, 'examples/unit-tests'), 'verify', '--json', '--no-cache', '--time-scale', '5'];
  const { exitCode, stdout } = await judge(packageRoot, args);
  const [{ checks }]: [VerifyReport] = JSON.parse(stdout).problems;
  expect(checks.find(({ name }) => name === 'solutions')?.summary).toBe('2 of 2 verdicts as expected');
  expect(exitCode).toBe(0);
});

it.runIf(needs('python3') && needs('gcc'))('each solution of the first-year example gets its verdict', async () => {
  const args = ['-C', join(packageRoot, 'examples/first-year'), 'verify', '--json', '--no-cache', '--time-scale', '5'];
  const { exitCode, stdout } = await judge(packageRoot, args);
  const [{ checks }]: [VerifyReport] = JSON.parse(stdout).problems;
  expect(checks.find(({ name }) => name === 'solutions')?.summary).toBe('4 of 4 verdicts as expected');
  expect(exitCode).toBe(0);
});
