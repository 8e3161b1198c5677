import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkCalls } from '../../judge/checkers/calls/check.ts';
import { checkOutput } from '../../judge/checkers/registry.ts';
import { contentOf } from '../../judge/files/content.ts';

function verdictOf(checker, actual, expected) {
  const testCase = { input: contentOf('[]'), answer: contentOf(JSON.stringify(expected)) };
  return checkCalls({ kind: 'function', name: 'f' }, checker, testCase, contentOf(JSON.stringify(actual))).verdict;
}

it('agrees with trying every order, for values and for lines', () => {
  const rows = fc.array(fc.array(fc.integer({ min: -2, max: 3 }), { minLength: 2, maxLength: 2 }), { maxLength: 4 });
  const tolerances = fc.constantFrom({ absolute: 2, relative: 0 }, { absolute: 1, relative: 0.75 });
  const fitsSomehow = ([first, ...rest], wanted, fits) =>
    first === undefined
      ? wanted.length === 0
      : wanted.some((one, at) => fits(first, one) && fitsSomehow(rest, wanted.toSpliced(at, 1), fits));
  const linesOf = (all) => contentOf(all.map((row) => row.join(' ')).join('\n'));
  const property = fc.property(rows, rows, tolerances, fc.boolean(), (actual, expected, tolerance, isDeep) => {
    const isNear = (a, b) => Math.abs(a - b) <= Math.max(tolerance.absolute, tolerance.relative * Math.abs(b));
    const fits = (a, b) => (isDeep ? fitsSomehow(a, b, isNear) : a.every((one, at) => isNear(one, b[at])));
    const verdict = fitsSomehow(actual, expected, fits) ? 'AC' : 'WA';
    const checker = { kind: isDeep ? 'unordered-deep' : 'unordered', tolerance };
    expect(verdictOf(checker, actual, expected)).toBe(verdict);
    expect(checkOutput(checker, linesOf(actual), linesOf(expected)).verdict).toBe(verdict);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

it('reaches lists inside maps, and long lists', () => {
  const checker = { kind: 'unordered-deep', tolerance: { absolute: 1e-5, relative: 1e-5 } };
  expect(verdictOf(checker, { a: ['x', 1 / 3] }, { a: [0.33333, 'x'] })).toBe('AC');
  const long = Array.from({ length: 20_000 }, (_, index) => index / 4);
  expect([long.toReversed(), long.with(0, 1e9)].map((one) => verdictOf(checker, one, long))).toEqual(['AC', 'WA']);
});
