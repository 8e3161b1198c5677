import * as z from 'zod';
import { field } from './fields.ts';
import type { Parsed } from './quantities.ts';
import { quoted } from './schema-errors.ts';

const QUOTED = /"([^"]*)"|'([^']*)'/g;

/** Arguments, as one line or as a list. */
export const words: z.ZodType<string[]> = z.union([field(splitArguments), z.array(z.string())]);

/** Splits on white space, except inside quotes. No shell is involved, so nothing is escaped or expanded. */
function splitArguments(line: string): Parsed<string[]> {
  const bare = line.replace(QUOTED, '_');
  if (/["']/.test(bare)) return { error: `a quote in ${quoted(line)} is never closed. Close it, or write a list.` };
  const operator = bare.split(/\s+/).find((word) => /^(&&|\|\|?|;|<|2?>>?)$/.test(word));
  if (operator) return { error: `"${operator}" needs a shell, and none is used. Write [sh, -c, '...'].` };
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return { value: words.map((word) => word.replace(QUOTED, '$1$2')) };
}
