import { expect, test } from 'vitest';
import { checkChecker } from '../../judge/authoring/verify/checker.ts';
import { checkDuplicates, checkInputs } from '../../judge/authoring/verify/inputs.ts';
import { checkTimeLimit } from '../../judge/authoring/verify/time-limit.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';
import { ANY_VERDICT } from '../../judge/model/verdict.ts';
import { aResult, someCases } from '../reporters/fixtures.ts';

const caseOf = (input: string, answer: string, group = 'a') => {
  return { name: `${group}${input}`, group, sample: false, input: contentOf(input), answer: contentOf(answer) };
};

function contextOf(cases: object[], tools = {}, more = {}) {
  const groups = [{ name: 'a', points: 100, scoring: 'all' }];
  const checker = { kind: 'program', path: 'check.ts' };
  const limits = { cpuMs: 1000, memoryBytes: 1, outputBytes: 1 };
  const settings = { timeScale: 1, allowances: {} };
  return {
    problem: { checker, groups, cases, limits, ...more },
    session: { executor: { slots: 2 }, settings, signal: new AbortController().signal },
    tools,
    cases,
    classifyFailure: (message: string) => ({ state: 'fault', message }),
  };
}

const numbersIn = (text: string) => text.split(/\s+/).filter(Boolean).map(Number);
const isSame = (got: number[], wanted: number[]) => got.join() === wanted.join();
const crash = () => {
  throw new Error('It crashed.');
};

test.each<[string, (got: number[], wanted: number[]) => boolean, string[], string[]?]>([
  ['is right', isSame, []],
  ['allows many answers', (got, wanted) => got.length === 2 && got[1] >= wanted[1], []],
  ['accepts an empty output where that is the answer', isSame, [], ['\n', '1 2\n']],
  ['has no answers to compare with', (got) => got.every(Number.isFinite), [], ['', '']],
  [
    'reads only what was printed',
    (got, wanted) => got.every((one, at) => one === wanted[at]),
    ['fault: check.ts accepts an empty output', 'warning: check.ts accepts the answer without its last token'],
  ],
  [
    'lets NaN through',
    (got, wanted) => got.length === 2 && !got.some((one, at) => Math.abs(one - wanted[at]) > 1e-6),
    ['warning: check.ts accepts the answer with "nan" for its last number'],
  ],
  [
    'checks only the form',
    (got) => got.length === 2 && got.every(Number.isFinite),
    ["warning: check.ts accepts another case's answer"],
  ],
  [
    'crashes on an empty output',
    (got, wanted) => (got.length === 0 ? crash() : isSame(got, wanted)),
    ['fault: an empty output would get JE, not WA. It crashed.'],
  ],
])('a checker that %s', async (_, accepts, findings, answers = ['1 2\n', '3 4\n']) => {
  const read = (content) => numbersIn(bytesOf(content).toString());
  const check = async (_checker, { answer }, output) => ({
    verdict: accepts(read(output), read(answer)) ? 'AC' : 'WA',
  });
  const cases = answers.map((answer, index) => caseOf(`${index}`, answer));
  const checked = await checkChecker(contextOf(cases, { check }));
  expect(checked.findings.map(({ state, message }) => `${state}: ${message}`)).toEqual(findings);
});

test('an input may be repeated in another group, with the same answer', () => {
  const cases = [caseOf('1', '1'), caseOf('1', '1', 'b'), caseOf('1', '1', 'b'), caseOf('1', '2', 'c')];
  expect(checkDuplicates(contextOf(cases)).findings).toMatchObject([
    { cases: ['b1'], message: 'the same input as case b1' },
    { cases: ['c1'], message: 'the same input as case a1, and another answer' },
  ]);
});

test("inputs are validated with their group's validators", async () => {
  const groups = [{ name: 'a', validators: [{}] }, { name: 'b' }];
  const checkWith = (validate) =>
    checkInputs(contextOf([caseOf('1', '1'), caseOf('2', '2', 'b')], { validate }, { groups }), []);
  expect((await checkWith(async () => undefined)).summary).toBe('valid in 1 of 2 cases; the rest have no validator');
  const { findings } = await checkWith(async (_input, { group }) => (group === 'a' ? 'too large' : undefined));
  expect(findings).toEqual([{ state: 'fault', message: 'too large', cases: ['a1'] }]);
});

test.each([
  ['never timed out', ['TLE'], 'AC'],
  ['expects only a score', ANY_VERDICT, 'TLE'],
])('a solution that %s is not timed', async (_, expected, verdict) => {
  const result = aResult('a.ts', { expected, cases: someCases(1, { 0: { verdict } }) });
  const solution = { path: result.solution, language: 'typescript', expected };
  const checked = await checkTimeLimit(contextOf([]), [solution], [result]);
  expect([checked.summary.startsWith('not checked'), checked.findings]).toEqual([true, []]);
});
