import { expect, test } from 'vitest';
import { failures, loadProblem, loadSolution } from './shipped.ts';

const OEIS_A000170 = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596];

const { cases, reference } = loadProblem('9663');
const quickCases = cases.filter(({ input }) => Number(input) <= 10);

test('the cases are every N from 1 to 14, with the published answers', () => {
  const pairs = cases.map(({ input, output }) => [Number(input), Number(output)]);
  expect(pairs).toEqual(OEIS_A000170.map((count, index) => [index + 1, count]));
});

test('the reference agrees with every answer', () => {
  expect(failures(loadSolution('9663', reference), cases)).toEqual([]);
});

test.each(['array-list.ts', 'column-array.ts'])('%s is right up to N = 10', (name) => {
  expect(failures(loadSolution('9663', name), quickCases)).toEqual([]);
});

test('mirror-half.ts passes the sample, and fails where a queen can start in the middle column', () => {
  expect(failures(loadSolution('9663', 'mirror-half.ts'), quickCases)).toEqual(['n1', 'n5', 'n7', 'n9']);
});
