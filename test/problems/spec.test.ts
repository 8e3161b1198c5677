import { describe, expect, test } from 'vitest';
import { loadProblem } from './shipped.ts';

describe.each([
  { id: '9663', largestSize: { small: 8, medium: 12, large: 14 } },
  { id: '1799', largestSize: { small: 4, medium: 7, large: 10 } },
])('problem $id', ({ id, largestSize }) => {
  const problem = loadProblem(id);
  const sizeOf = ({ input }) => Number.parseInt(input, 10);

  test('has every size, each in the group that the statement gives it', () => {
    expect(new Set(problem.cases.map(sizeOf)).size).toBe(largestSize.large);
    for (const testCase of problem.cases) {
      const group = problem.groups.find(({ name }) => sizeOf(testCase) <= largestSize[name]);
      expect(testCase.group, testCase.name).toBe(group.name);
    }
  });

  test.each(['name', 'input'])('repeats no %s', (key) => {
    expect(new Set(problem.cases.map((testCase) => testCase[key])).size).toBe(problem.cases.length);
  });

  test('names only solutions that exist', () => {
    expect(problem.solutions).toEqual(expect.arrayContaining([problem.reference, ...Object.keys(problem.expect)]));
  });
});
