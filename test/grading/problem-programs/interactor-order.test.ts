import { expect, it } from 'vitest';
import { judgeInteraction } from '../../../judge/grading/problem-programs/checking.ts';
import { MB } from '../../../judge/model/units.ts';

const limits = { cpuMs: 1000, memoryBytes: 128 * MB, outputBytes: MB };
const QUICK = { exitCode: 0, signal: null, stoppedFor: null, cpuMs: 1, wallMs: 1, memoryBytes: MB, outputBytes: 1 };
const HALF = { exitCode: 7, stderr: 'points 0.5' };

it.each([
  ['partial credit', 'a clean end', HALF, {}, ['WA', 0.5]],
  ['partial credit', 'a crash', HALF, { exitCode: 1 }, ['RE', undefined]],
  ['partial credit', 'too much time', HALF, { cpuMs: 1001 }, ['TLE', undefined]],
  ['no credit', 'a crash', { exitCode: 7, stderr: 'points 0' }, { exitCode: 1 }, ['WA', 0]],
])('judges an interactor that ends first with %s, and then %s', async (_word, _end, ending, run, expected) => {
  const problem = { checker: { kind: 'lines' }, groups: [], cases: [] };
  const programs = { problem, invoke: async () => ({ limits }) };
  const execution = { ...QUICK, ...run, interactor: { ...QUICK, ...ending, unprompted: true } };
  const { verdict, credit } = await judgeInteraction(
    { programs, testCase: {} },
    { protocol: 'testlib' },
    limits,
    execution,
  );
  expect([verdict, credit]).toEqual(expected);
});
