import { expect, it } from 'vitest';
import { describeUnmatched, isSameInAnyOrder } from '../../judge/checkers/calls/any-order.ts';
import { parseValue } from '../../judge/checkers/calls/parse.ts';
import { wordingFor } from '../../judge/checkers/calls/wording.ts';

it.each([
  ['{1: 2}', '{1: 2}', true],
  ['{"1": 2}', '{1: 2}', true],
  ["{'1': 2}", '{"1": 2}', true],
  ["{'1': 2}", '{1: 2}', false],
])('keeps the types of keys in any order: %s and %s', (given, wanted, isSame) => {
  const [actual, expected] = [`[0, ${given}]`, `[${wanted}, 0]`].map((text) => parseValue(text).value);
  expect(describeUnmatched(actual, expected, { kind: 'unordered' }, wordingFor({})) === undefined).toBe(isSame);
  expect(isSameInAnyOrder(actual, expected, { kind: 'unordered-deep' })).toBe(isSame);
});
