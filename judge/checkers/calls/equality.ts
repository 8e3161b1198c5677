import type { BuiltInChecker } from '../../model/problem.ts';
import { areCloseTexts } from '../compare/float.ts';
import { keyTypeOf, Numeral, type Value, type ValuePath } from './values.ts';

/** Stands for the item or the key that only the other value has. */
export const ABSENT = Symbol('absent');

export interface ValueMismatch {
  readonly path: ValuePath;
  readonly actual: Value | typeof ABSENT;
  readonly expected: Value | typeof ABSENT;
}

type Part = Value | typeof ABSENT;
interface Options extends Pick<BuiltInChecker, 'tolerance' | 'ignoreCase'> {
  /** Compares two lists, in place of the comparison item by item. */
  readonly isSameList?: (actual: Value[], expected: Value[]) => boolean;
}

/** Finds the first place at which two values differ. A map's keys have no order. */
export function compareValues(actual: Part, expected: Part, options: Options): ValueMismatch | undefined {
  if (options.isSameList && Array.isArray(actual) && Array.isArray(expected)) {
    return options.isSameList(actual, expected) ? undefined : { path: [], actual, expected };
  }
  const keys = keysOfBoth(actual, expected);
  if (!keys) return isSameScalar(actual, expected, options) ? undefined : { path: [], actual, expected };
  for (const key of keys) {
    if (typeof key === 'string' && differInType(actual, expected, key)) return { path: [], actual, expected };
    const mismatch = compareValues(partAt(actual, key), partAt(expected, key), options);
    if (mismatch) return { ...mismatch, path: [key, ...mismatch.path] };
  }
  return undefined;
}

/** A key of unknown type, as a JavaScript object or a driver gives, fits both a number and a text. */
function differInType(actual: Part, expected: Part, key: string): boolean {
  const [given, wanted] = [keyTypeOf(actual, key), keyTypeOf(expected, key)];
  return given !== undefined && wanted !== undefined && given !== wanted;
}

function keysOfBoth(actual: Part, expected: Part): Iterable<number | string> | undefined {
  if (Array.isArray(actual) && Array.isArray(expected)) {
    return (actual.length > expected.length ? actual : expected).keys();
  }
  if (actual instanceof Map && expected instanceof Map) return new Set([...expected.keys(), ...actual.keys()]);
  return undefined;
}

function partAt(whole: Part, key: number | string): Part {
  if (Array.isArray(whole)) return Number(key) < whole.length ? whole[Number(key)] : ABSENT;
  return whole instanceof Map && whole.has(String(key)) ? whole.get(String(key)) : ABSENT;
}

function isSameScalar(actual: Part, expected: Part, { tolerance, ignoreCase }: Options): boolean {
  if (actual instanceof Numeral && expected instanceof Numeral) {
    if (isSameNumber(actual, expected)) return true;
    return tolerance !== undefined && areCloseTexts(actual.text, expected.text, tolerance);
  }
  if (ignoreCase && typeof actual === 'string' && typeof expected === 'string') {
    return actual.toLowerCase() === expected.toLowerCase();
  }
  return actual === expected;
}

/** An integer is exact at any size. Any other number stands for the nearest double. */
function isSameNumber(a: Numeral, b: Numeral): boolean {
  if (a.text === b.text) return true;
  const double = Number(a.text);
  if (double !== Number(b.text)) return false;
  const integers = [a, b].filter(({ isInteger }) => isInteger);
  return integers.every(({ text }) => Number.isFinite(double) && BigInt(text) === BigInt(double));
}
