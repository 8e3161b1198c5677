import { expect, it } from 'vitest';
import type { Group } from '../../judge/model/problem.ts';
import { groupsSettledBy, roundScore, scoreOf, worthOf } from '../../judge/model/score.ts';

const outcomes = (group: string, verdicts: string) => verdicts.split(' ').map((verdict) => ({ group, verdict }));
const groupOf = (name: string, points: number, scoring: Group['scoring']): Group => ({ name, points, scoring });

it.each([
  ['all', 'AC AC AC', 100],
  ['all', 'AC PE SKIP', 0],
  ['all', 'AC AC SKIP', 0],
  ['each', 'AC TLE AC', 66.67],
  ['each', 'WA RE', 0],
] as const)('scores %s of %s as %d', (scoring, verdicts, score) => {
  expect(scoreOf([groupOf('g', 100, scoring)], outcomes('g', verdicts))).toMatchObject({ score, maxScore: 100 });
});

it('rounds the total once, not group by group', () => {
  const groups = ['a', 'b', 'c'].map((name) => groupOf(name, 10, 'each'));
  const cases = groups.flatMap(({ name }) => outcomes(name, 'AC WA WA'));
  const scored = scoreOf(groups, cases);
  expect([scored.score, ...scored.groups.map(({ score }) => score)]).toEqual([10, 3.33, 3.33, 3.33]);
});

it('gives no points where no case was met', () => {
  expect(scoreOf([groupOf('g', 100, 'all')], []).score).toBe(0);
});

it('rounds as on paper', () => {
  expect([1.005, 0.1 + 0.2, 99.995, 2.674].map(roundScore)).toEqual([1.01, 0.3, 100, 2.67]);
});

it('lets only a failure settle a group, and only one that is all or nothing', () => {
  const groups = [groupOf('all', 50, 'all'), groupOf('each', 50, 'each')];
  const tried = [...outcomes('all', 'WA AC SKIP'), ...outcomes('each', 'WA'), ...outcomes(null, 'WA')];
  expect(tried.map((outcome) => groupsSettledBy(groups, outcome))).toEqual([['all'], [], [], [], []]);
});

it('goes on after partial credit in an `all` group, because a later case may earn less', () => {
  const groups = [groupOf('g', 100, 'all')];
  const [half, quarter, none] = [0.5, 0.25, 0].map((credit) => ({ group: 'g', verdict: 'WA', credit }));
  expect([half, none].map((outcome) => groupsSettledBy(groups, outcome))).toEqual([[], ['g']]);
  expect(scoreOf(groups, [half, quarter]).score).toBe(25);
});

it("makes a case worth all of its group's points, or under `each` its share", () => {
  const groups = [groupOf('all', 40, 'all'), groupOf('each', 60, 'each')];
  const cases = [null, 'all', 'all', 'each', 'each', 'each', 'each'].map((group) => ({ group }));
  expect(cases.map((one) => worthOf({ groups, cases }, one))).toEqual([0, 40, 40, 15, 15, 15, 15]);
});

it('counts the cases of an included group', () => {
  const groups = [groupOf('small', 30, 'all'), { ...groupOf('large', 70, 'all'), includes: ['small'] }];
  const scoreFor = (small: string, large: string) =>
    scoreOf(groups, [...outcomes('small', small), ...outcomes('large', large)]).score;
  expect([scoreFor('AC', 'AC'), scoreFor('AC', 'WA'), scoreFor('WA', 'AC')]).toEqual([100, 30, 0]);
});

it('settles a group only when every group that counts its cases is lost', () => {
  const settledBy = (scoring: Group['scoring'], group: string) =>
    groupsSettledBy([groupOf('small', 30, 'all'), { ...groupOf('large', 70, scoring), includes: ['small'] }], {
      group,
      verdict: 'WA',
    });
  expect(settledBy('all', 'small')).toEqual(['small', 'large']);
  expect(settledBy('all', 'large')).toEqual(['large']);
  expect(settledBy('each', 'small')).toEqual([]);
});
