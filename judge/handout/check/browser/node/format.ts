import * as util from 'node-inspect-extracted';
import { probing, refuse } from './refuse.ts';

export const format = probing((...values: unknown[]) => util.format(...values));
export const inspect = probing((value: unknown, options?: object) => util.inspect(value, options));

/** Only Node can see into these values, or it writes them in a way of its own. */
const OPAQUE = /Iterator\]|Promise \{|Weak(Map|Set|Ref)|\[Uint8Array\]|Error\b/;

/** Formats as console.log does, for text that may decide a verdict. */
export function formatExactly(...values: unknown[]): string {
  const text = format(...values);
  return values.some((value) => Object(value) === value) && OPAQUE.test(text) ? refuse('format') : text;
}
