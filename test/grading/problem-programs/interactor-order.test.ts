import { expect, it, vi } from 'vitest';
import { contentOf } from '../../../judge/files/content.ts';
import { judgeInteraction } from '../../../judge/grading/problem-programs/checking.ts';
import { MB } from '../../../judge/model/units.ts';
import { inEnglish } from '../../support/words.ts';

const limits = { cpuMs: 1000, memoryBytes: 128 * MB, outputBytes: MB };
const QUICK = { exitCode: 0, signal: null, stoppedFor: null, cpuMs: 1, wallMs: 1, memoryBytes: MB, outputBytes: 1 };
const HALF = { exitCode: 7, stderr: 'points 0.5' };
const REJECTS = { exitCode: 1, stderr: 'wrong answer too low' };
const STALLED = { exitCode: null, signal: 'SIGKILL', stoppedFor: 'wall' };
const CHECKER = { kind: 'program', protocol: 'testlib', path: 'check.cpp' };

/** `ending` is how the interactor ended, and `run` is how the solution did. */
function judge(ending, run = {}, { protocol = 'testlib', execute = undefined, ...changes } = {}) {
  const problem = { checker: { kind: 'lines' }, groups: [], cases: [], ...changes };
  const calls = { interactor: { limits, program: 'the interactor' }, checker: { limits, program: 'the checker' } };
  const programs = { problem, settings: { languages: {} }, invoke: async (role) => calls[role], executor: { execute } };
  const testCase = { name: 'c', group: 'g', input: 'in', answer: 'out' };
  const interactor = ending && { ...QUICK, stderr: '', unprompted: true, ...ending };
  const execution = { ...QUICK, ...run, interactor };
  return judgeInteraction({ programs, testCase }, { protocol, path: 'talk.cpp' }, limits, execution).then(inEnglish);
}

it.each([
  ['partial credit', 'a clean end', HALF, {}, ['WA', 0.5]],
  ['partial credit', 'a crash', HALF, { exitCode: 1 }, ['RE', undefined]],
  ['partial credit', 'too much time', HALF, { cpuMs: 1001 }, ['TLE', undefined]],
  ['no credit', 'a crash', { exitCode: 7, stderr: 'points 0' }, { exitCode: 1 }, ['WA', 0]],
  ['a rejection', 'a crash', REJECTS, { exitCode: 1 }, ['WA', undefined]],
  ['an acceptance', 'a crash', {}, { exitCode: 1 }, ['RE', undefined]],
])('judges an interactor that ends first with %s, and then %s', async (_word, _end, ending, run, expected) => {
  const { verdict, credit } = await judge(ending, run);
  expect([verdict, credit]).toEqual(expected);
});

it.each([
  [{}, 'WA', /^too low$/],
  [{ exitCode: 3 }, 'RE', /^exit code 3$/],
  [STALLED, 'TLE', /^wall time .*\. Does it flush its output before it reads\?$/],
  [{ ...STALLED, stoppedFor: 'cpu' }, 'TLE', /^CPU time passed the limit of 1 s$/],
  [{ ...STALLED, memoryBytes: 129 * MB }, 'MLE', /^memory passed the limit of 128 MB$/],
])('judges a solution that ends with %j before the interactor rejects it', async (run, verdict, message) => {
  const decided = await judge({ ...REJECTS, unprompted: false }, run);
  expect(decided).toEqual({ verdict, message: expect.stringMatching(message) });
});

it.each([
  [undefined, 'The interactor was not run.'],
  [{ exitCode: null, signal: 'SIGSEGV' }, 'The interactor talk.cpp failed: SIGSEGV'],
  [{ exitCode: 1, crash: { exception: 'ValueError' } }, 'The interactor talk.cpp failed: ValueError'],
  [{ cpuMs: 1001 }, 'The interactor talk.cpp failed: CPU time'],
  [{ stderr: 'Exception in thread "deep"' }, 'The interactor talk.cpp failed: a thread died'],
  [{ exitCode: 3 }, 'The interactor talk.cpp failed: exit code 3'],
])('gives no verdict, even to a solution that crashed, if the interactor ends with %j', async (ending, message) => {
  await expect(judge(ending, { exitCode: 1 })).rejects.toThrow(message);
});

it('asks a checker program only when the interactor accepts a solution that ended well', async () => {
  const execute = vi.fn(async () => ({ ...QUICK, exitCode: 2, stderr: 'no number', stdout: contentOf('') }));
  const verdictOf = async (ending, run = {}) => (await judge(ending, run, { checker: CHECKER, execute })).verdict;
  expect([await verdictOf(HALF), await verdictOf({}, { exitCode: 1 })]).toEqual(['WA', 'RE']);
  expect(await judge({}, {}, { execute })).toEqual({ verdict: 'AC', message: '' });
  expect(execute).not.toHaveBeenCalled();

  const output = contentOf('37');
  expect([await verdictOf({ files: { output } }), await verdictOf({})]).toEqual(['PE', 'PE']);
  expect(execute.mock.calls.map(([job]) => job)).toMatchObject([
    { program: 'the checker', files: { input: 'in', answer: 'out', output: { hash: output.hash } } },
    { files: { output: { sizeBytes: 0 } } },
  ]);
});

it.each([
  ['a sample that is worth nothing', 0, { c: true, other: false }, 'AC'],
  ['a sample that has points', 10, { c: true }, 'WA'],
  ['a hidden case that is worth nothing', 0, { c: false }, 'WA'],
  ['an input that is not listed', 0, { other: true }, 'WA'],
])('judges half of the Kattis score on %s', async (_, points, samples, verdict) => {
  const groups = [{ name: 'g', points, scoring: 'all' }];
  const cases = Object.entries(samples).map(([name, sample]) => ({ name, sample }));
  const ending = { exitCode: 42, files: { 'feedback/score_multiplier.txt': contentOf('0.5') } };
  expect(await judge(ending, {}, { protocol: 'kattis', groups, cases })).toMatchObject({ verdict });
});
