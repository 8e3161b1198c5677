import { ANY_ORDER } from '../../messages/any-order.ts';
import { OUTCOMES } from '../../messages/calls.ts';
import type { Message } from '../../messages/message.ts';
import { findUnmatched } from '../compare/unmatched.ts';
import { keyTypeOf, Numeral, shorten, showValue, type Value } from './values.ts';
import { SHOWN_CHARACTERS } from './wrong-value.ts';

/** Says how two lists differ, if they do, when their order does not count. `isDeep` extends that to the lists inside. */
export function describeUnmatched(actual: Value[], expected: Value[], isDeep: boolean): Message | undefined {
  const untyped = untypedKeysOf([actual, expected]);
  const unmatched = findUnmatched(actual, expected, (item) => keyOf(item, isDeep, untyped));
  if (!unmatched) return undefined;
  const show = (value: Value): string => shorten(showValue(value), SHOWN_CHARACTERS);
  const part = (unmatched.isExtra ? ANY_ORDER.extraItem : ANY_ORDER.missingItem)({ item: show(unmatched.item) });
  return OUTCOMES.wrongPart({ actual: show(actual), expected: show(expected), part });
}

/** Says whether two values are equal when no list's order counts. */
export function isSameInAnyOrder(actual: Value, expected: Value): boolean {
  const untyped = untypedKeysOf([actual, expected]);
  return keyOf(actual, true, untyped) === keyOf(expected, true, untyped);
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
