import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';

/** RE2 never backtracks, so its time is linear in the text. Few workspaces have a pattern, so it is loaded on use. */
export function loadPatternEngine(): typeof RE2JS {
  return createRequire(import.meta.url)('re2js').RE2JS;
}
