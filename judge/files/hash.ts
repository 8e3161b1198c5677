import { createHash } from 'node:crypto';

export function hashOf(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

/** A `Content` inside `value` counts by its own hash, so that equal data gives equal keys wherever it is kept. */
export function keyOf(value: unknown): string {
  return hashOf(JSON.stringify(value));
}
