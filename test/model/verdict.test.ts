import { expect, it } from 'vitest';
import { judgeRun, type RunFacts } from '../../judge/model/judge-run.ts';
import { MB } from '../../judge/model/units.ts';
import { inEnglish } from '../support/words.ts';

const LIMITS = { cpuMs: 1000, memoryBytes: 128 * MB, outputBytes: MB };
const AT_THE_LIMITS: RunFacts = { ...LIMITS, wallMs: 3000, exitCode: 0, signal: null, stoppedFor: null };
const KILLED = { exitCode: null, signal: 'SIGKILL' };

const judged = (facts: Partial<RunFacts>) => inEnglish(judgeRun(LIMITS, { ...AT_THE_LIMITS, ...facts }));

it('leaves a run that is exactly at every limit to the checker', () => {
  expect(judged({})).toBeUndefined();
});

it('ranks OLE, MLE, TLE and RE in that order', () => {
  const faults = [{ outputBytes: MB + 1 }, { memoryBytes: 128 * MB + 1 }, { cpuMs: 1000.1 }, { exitCode: 1 }];
  const verdicts = faults.map((_, index) => judged(Object.assign({}, ...faults.slice(index))).verdict);
  expect(verdicts).toEqual(['OLE', 'MLE', 'TLE', 'RE']);
});

it.each([
  ['output', 'OLE', /output passed the limit of 1 MB/],
  ['memory', 'MLE', /memory passed the limit of 128 MB$/],
  ['stack', 'MLE', /recursion/],
  ['cpu', 'TLE', /CPU time passed the limit of 1 s/],
  ['wall', 'TLE', /wall time passed the limit of 3 s/],
  ['threads', 'RE', /threads/],
  ['scratch', 'RE', /scratch/],
] as const)('makes a kill for %s a %s, whatever the figures read', (stoppedFor, verdict, message) => {
  expect(judged({ ...KILLED, stoppedFor })).toEqual({ verdict, message: expect.stringMatching(message) });
});

it('makes a runtime that died for lack of heap an MLE', () => {
  expect(judged({ exitCode: null, signal: 'SIGABRT', crash: { outOfHeap: true } }).verdict).toBe('MLE');
});

it.each([
  [{ exitCode: 3 }, 'exit code 3'],
  [{ exitCode: null, signal: 'SIGSEGV' }, 'SIGSEGV (invalid memory access)'],
  [
    { exitCode: 1, crash: { exception: 'TypeError: no', location: { file: 'a.ts', line: 4 }, hint: 'Try this' } },
    'TypeError: no at a.ts:4. Try this',
  ],
])('says how a program crashed: %j', (facts, message) => {
  expect(judged(facts)).toEqual({ verdict: 'RE', message });
});

it('judges the wall time of a program that ended by itself', () => {
  expect(judged({ wallMs: 3000.1 })).toMatchObject({ verdict: 'TLE', message: expect.stringMatching(/^wall time/) });
});

it('fails a run that was stopped, even where it exited with 0 first', () => {
  expect(judged({ stoppedFor: 'scratch' })).toMatchObject({ verdict: 'RE' });
});

it.each([
  [{ signal: 'SIGSEGV', memoryBytes: 129 * MB }, /^memory passed .* recursion/],
  [{ signal: 'SIGABRT', crash: { outOfHeap: true } }, /^ran out of heap under the limit of 128 MB/],
  [{ signal: 'SIGBUS' }, /^SIGBUS \(invalid memory access\)/],
  [{ signal: 'SIGFPE' }, /^SIGFPE \(division by zero/],
  [{ signal: 'SIGABRT' }, /^SIGABRT \(aborted\)/],
  [{ signal: 'SIGILL' }, /^SIGILL .*returns no value/],
  [{ signal: 'SIGXFSZ' }, /^SIGXFSZ .*too large a file/],
  [{ signal: 'SIGUSR1' }, /^SIGUSR1$/],
  [{ signal: 'SIGABRT', crash: { exception: 'std::out_of_range' } }, /^SIGABRT: std::out_of_range$/],
])('explains the signal in %j', (facts, message) => {
  expect(judged({ exitCode: null, ...facts }).message).toMatch(message);
});
