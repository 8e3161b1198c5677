import { ANY_ORDER } from '../../messages/any-order.ts';
import type { Message } from '../../messages/message.ts';
import type { BuiltInChecker } from '../../model/problem.ts';
import { findUnmatched, type Unmatched } from '../compare/unmatched.ts';
import { findUnmatchedClose, largestOf } from '../compare/unmatched-close.ts';
import { compareValues } from './equality.ts';
import { keyTypeOf, Numeral, shorten, showValue, type Value } from './values.ts';
import type { Wording } from './wording.ts';
import { SHOWN_CHARACTERS } from './wrong-value.ts';

/** Says how two lists differ, if they do, when their order does not count. */
export function describeUnmatched(
  actual: Value[],
  expected: Value[],
  checker: BuiltInChecker,
  say: Wording,
): Message | undefined {
  const unmatched = findUnmatchedValue(actual, expected, checker);
  if (!unmatched) return undefined;
  const show = (value: Value): string => shorten(showValue(value), SHOWN_CHARACTERS);
  const part = (unmatched.isExtra ? ANY_ORDER.extraItem : ANY_ORDER.missingItem)({ item: show(unmatched.item) });
  return say.wrongPart({ actual: show(actual), expected: show(expected), part });
}

/** Says whether two values are equal under `unordered-deep`, where no list's order counts. */
export function isSameInAnyOrder(actual: Value, expected: Value, checker: BuiltInChecker): boolean {
  return !findUnmatchedValue([actual], [expected], checker);
}

function findUnmatchedValue(actual: Value[], expected: Value[], checker: BuiltInChecker): Unmatched<Value> | undefined {
  const { kind, tolerance } = checker;
  const isDeep = kind === 'unordered-deep';
  if (!tolerance) {
    const untyped = untypedKeysOf([actual, expected]);
    return findUnmatched(actual, expected, (item) => keyOf(item, isDeep, untyped));
  }
  const isSameList = isDeep ? (a: Value[], b: Value[]) => !findUnmatchedValue(a, b, checker) : undefined;
  const isClose = (a: Value, b: Value): boolean => !compareValues(a, b, { tolerance, isSameList });
  return findUnmatchedClose(actual, expected, { tolerance, sizeOf, isClose });
}

function sizeOf(value: Value): number {
  if (value instanceof Numeral) return largestOf([Number(value.text)]);
  return value instanceof Map || Array.isArray(value) ? largestOf(Array.from(value.values(), sizeOf)) : 0;
}

/** The maps' keys that lack a type somewhere in a value. They fit both a number and a text. */
function untypedKeysOf(value: Value, found = new Set<string>()): Set<string> {
  if (value instanceof Map) for (const name of value.keys()) if (!keyTypeOf(value, name)) found.add(name);
  if (value instanceof Map || Array.isArray(value)) for (const item of value.values()) untypedKeysOf(item, found);
  return found;
}

/** A text that equal values share. */
function keyOf(value: Value, isDeep: boolean, untyped: ReadonlySet<string>): string {
  if (Array.isArray(value)) {
    const keys = Array.from(value, (item) => keyOf(item, isDeep, untyped));
    return `[${(isDeep ? keys.sort() : keys).join()}]`;
  }
  if (value instanceof Map)
    return `{${[...value]
      .map(
        ([name, item]) =>
          `${untyped.has(name) ? '' : keyTypeOf(value, name)}${JSON.stringify(name)}:${keyOf(item, isDeep, untyped)}`,
      )
      .sort()
      .join()}}`;
  if (!(value instanceof Numeral)) return showValue(value);
  if (value.isInteger) return String(BigInt(value.text));
  const double = Number(value.text);
  return String(Number.isInteger(double) ? BigInt(double) : double);
}
