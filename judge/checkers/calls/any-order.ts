import { ANY_ORDER } from '../../messages/any-order.ts';
import { OUTCOMES } from '../../messages/calls.ts';
import type { Message } from '../../messages/message.ts';
import { findUnmatched } from '../compare/unmatched.ts';
import { Numeral, shorten, showValue, type Value } from './values.ts';
import { SHOWN_CHARACTERS } from './wrong-value.ts';

/** Says how two lists differ, if they do, when their order does not count. `isDeep` extends that to the lists inside. */
export function describeUnmatched(actual: Value[], expected: Value[], isDeep: boolean): Message | undefined {
  const unmatched = findUnmatched(actual, expected, (item) => keyOf(item, isDeep));
  if (!unmatched) return undefined;
  const show = (value: Value): string => shorten(showValue(value), SHOWN_CHARACTERS);
  const part = (unmatched.isExtra ? ANY_ORDER.extraItem : ANY_ORDER.missingItem)({ item: show(unmatched.item) });
  return OUTCOMES.wrongPart({ actual: show(actual), expected: show(expected), part });
}

/** A text that equal values share. */
export function keyOf(value: Value, isDeep: boolean): string {
  if (Array.isArray(value)) {
    const keys = Array.from(value, (item) => keyOf(item, isDeep));
    return `[${(isDeep ? keys.sort() : keys).join()}]`;
  }
  if (value instanceof Map)
    return `{${[...value]
      .map(([name, item]) => `${JSON.stringify(name)}:${keyOf(item, isDeep)}`)
      .sort()
      .join()}}`;
  if (!(value instanceof Numeral)) return showValue(value);
  if (value.isInteger) return String(BigInt(value.text));
  const double = Number(value.text);
  return String(Number.isInteger(double) ? BigInt(double) : double);
}
