import { createHash } from 'node:crypto';
import { messageOf } from '../model/diagnostic.ts';

export function hashOf(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

/** A `Content` inside `value` counts by its own hash, so that equal data gives equal keys wherever it is kept. */
export function keyOf(value: unknown): string {
  return hashOf(JSON.stringify(value));
}

/** Like `keyOf`, but it includes the items of maps and sets, and the result of calling each function. */
export function deepKeyOf(value: unknown): string {
  return hashOf(JSON.stringify(value, (_key, inner: unknown) => toPlainData(inner)));
}

/** Like `deepKeyOf`, but the order of an object's fields does not count. */
export function canonicalKeyOf(value: unknown): string {
  return hashOf(JSON.stringify(value, (_key, inner: unknown) => sorted(toPlainData(inner))));
}

function sorted(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Replaces what JSON would lose: a Map or a Set with its items, and a function with its result. */
function toPlainData(value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  if (typeof value !== 'function') return value;
  try {
    return [value()];
  } catch (error) {
    // The error's code is used because the system's message has an absolute path, which must not affect a key.
    return (error as NodeJS.ErrnoException).code ?? messageOf(error);
  }
}
