import { expect, it } from 'vitest';
import {
  compareResults,
  compareText,
  expectationOf,
  identityOf,
  isRedacted,
  notableCase,
} from '../../judge/model/report/result.ts';

it.each([
  ['AC', ['AC'], true, 'expected'],
  ['TLE', ['AC', 'TLE'], true, 'expected'],
  ['WA', ['AC'], false, 'unexpected'],
  ['AC', ['TLE'], true, 'unexpected'],
  ['AC', ['TLE'], false, 'expected'],
  ['SKIP', ['AC'], false, 'undecided'],
  ['JE', ['JE'], true, 'error'],
])('%s where %j is expected (finished: %s) is %s', (verdict, expected, finished, standing) => {
  expect(expectationOf({ verdict, expected, finished })).toBe(standing);
});

it.each([
  [['AC', 'WA', 'JE'], 2],
  [['AC', 'SKIP', 'RE', 'WA'], 2],
  [['AC', 'AC', 'AC'], 1],
])('the telling case of %j is at %d: a JE, the first failure or the slowest', (verdicts, position) => {
  const cases = verdicts.map((verdict, index) => ({ verdict, cpuMs: index === 1 ? 900 : 10 }));
  expect(notableCase({ cases })).toBe(cases[position]);
});

it('sorts by problem and then solution, the same in every locale', () => {
  const sorted = ['10/b', '9/Z', '9/a', '9/가'].map((path) => ({ problem: path.split('/')[0], solution: path }));
  expect(sorted.toReversed().sort(compareResults)).toEqual(sorted);
});

it('sorts the results of one file by student, after a result that has none', () => {
  const sorted = [undefined, '1', '2'].map((student) => ({ problem: 'p', solution: 'a.ts', student }));
  const orders = sorted.map((a) => sorted.map((b) => compareResults(a, b)));
  expect(orders.flat()).toEqual([0, -1, -1, 1, 0, -1, 1, 1, 0]);
  expect(['a', 'b', 'c'].map((text) => compareText(text, 'b'))).toEqual([-1, 0, 1]);
});

it("identifies a result by its file, but a student's by the student", () => {
  const identities = [
    { problem: 'p', solution: 'a' },
    { problem: 'p', solution: 'b' },
    { problem: 'q', solution: 'a' },
    { problem: 'p', solution: 'a', student: 'a' },
    { problem: 'p', solution: 'a', student: 'b' },
    { problem: 'q', solution: 'a', student: 'a' },
  ].map(identityOf);
  expect(new Set(identities).size).toBe(6);
  expect(identityOf({ problem: 'p', solution: 'renamed', student: 'a' })).toBe(identities[3]);
});

it('takes only a hidden case with no hash and no message for redacted', () => {
  const changes = [{}, { sample: true }, { inputHash: '0' }, { message: 'why' }];
  const cases = changes.map((change) => ({ sample: false, inputHash: '', message: '', ...change }));
  expect(cases.map(isRedacted)).toEqual([true, false, false, false]);
});
