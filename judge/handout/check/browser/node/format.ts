import { format as formatRoughly } from 'node-inspect-extracted';
import { refuse } from './refuse.ts';

/** Only Node can see into these values, or it writes them in a way of its own. */
const OPAQUE = /Iterator\]|Promise \{|Weak(Map|Set|Ref)|\[Uint8Array\]|Error\b/;

/** Formats as console.log does, for text that may decide a verdict. */
export function formatExactly(...values: unknown[]): string {
  const text = formatRoughly(...values);
  return values.some((value) => Object(value) === value) && OPAQUE.test(text) ? refuse('format') : text;
}
