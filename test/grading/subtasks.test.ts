import fc from 'fast-check';
import { expect, test } from 'vitest';
import { weighGroups } from '../../judge/classroom/policy/weights.ts';
import { scoreOf } from '../../judge/model/score.ts';
import { gradeScript, WRONG_ANSWER } from './scripted.ts';

const NAMES = ['a', 'b', 'c', 'd'];
const someGroups = fc
  .array(fc.record({ scoring: fc.constantFrom('all', 'all', 'each'), direct: fc.subarray([0, 1, 2]) }), {
    minLength: NAMES.length,
    maxLength: NAMES.length,
  })
  .map((specs) => {
    const groups = [];
    for (const [index, { scoring, direct }] of specs.entries()) {
      const reached = direct.filter((at) => at < index).flatMap((at) => [NAMES[at], ...groups[at].includes]);
      groups.push({ name: NAMES[index], points: 10 * 2 ** index, scoring, includes: [...new Set(reached)] });
    }
    return groups;
  });
const someActs = fc.array(
  fc.record({ group: fc.constantFrom(...NAMES), prints: fc.constantFrom('yes\n', 'yes\n', 'no\n') }),
  { minLength: 1, maxLength: 12 },
);

test('skipping never changes a score or a verdict', async () => {
  let skips = 0;
  const property = fc.asyncProperty(someGroups, someActs, fc.constantFrom(1, 3), async (groups, acts, slots) => {
    const { result } = await gradeScript({ groups, acts, slots });
    const { result: whole } = await gradeScript({ groups, acts, allCases: true });
    expect([result.verdict, result.score, result.groups]).toEqual([whole.verdict, whole.score, whole.groups]);
    skips += result.cases.filter(({ verdict }) => verdict === 'SKIP').length;
  });
  await fc.assert(property, { seed: 17, numRuns: 80 });
  expect(skips).toBeGreaterThan(0);
});

test("a result names a group's included groups, and a weight keeps them", async () => {
  const groups = [
    { name: 'small', points: 30, scoring: 'all' },
    { name: 'large', points: 70, scoring: 'each', includes: ['small'] },
  ];
  const { result } = await gradeScript({ groups, acts: [{ group: 'small', ...WRONG_ANSWER }, { group: 'large' }] });
  expect(result.groups[1]).toEqual({ name: 'large', score: 35, maxScore: 70, includes: ['small'] });
  expect(scoreOf(weighGroups({ id: 'p', groups }, new Map([['p', 10]])), result.cases).score).toBe(3.5);
});
