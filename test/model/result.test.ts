import { expect, it } from 'vitest';
import { compareResults, standingOf, tellingCase } from '../../judge/model/result.ts';

it.each([
  ['AC', ['AC'], true, 'expected'],
  ['TLE', ['AC', 'TLE'], true, 'expected'],
  ['WA', ['AC'], false, 'unexpected'],
  ['AC', ['TLE'], true, 'unexpected'],
  ['AC', ['TLE'], false, 'undecided'],
  ['SKIP', ['AC'], false, 'undecided'],
  ['JE', ['JE'], true, 'error'],
])('%s where %j is expected (finished: %s) is %s', (verdict, expected, finished, standing) => {
  expect(standingOf({ verdict, expected, finished })).toBe(standing);
});

it.each([
  [['AC', 'WA', 'JE'], 2],
  [['AC', 'SKIP', 'RE', 'WA'], 2],
  [['AC', 'AC', 'AC'], 1],
])('the telling case of %j is at %d: a JE, the first failure or the slowest', (verdicts, position) => {
  const cases = verdicts.map((verdict, index) => ({ verdict, cpuMs: index === 1 ? 900 : 10 }));
  expect(tellingCase({ cases })).toBe(cases[position]);
});

it('sorts by problem and then solution, the same in every locale', () => {
  const sorted = ['10/b', '9/Z', '9/a', '9/가'].map((path) => ({ problem: path.split('/')[0], solution: path }));
  expect(sorted.toReversed().sort(compareResults)).toEqual(sorted);
});
