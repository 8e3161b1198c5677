import * as z from 'zod';
import type { Parsed } from './quantities.ts';
import { quoted } from './schema-errors.ts';

const TRUE = /^(true|yes|on)$/i;
const FALSE = /^(false|no|off)$/i;

/** Makes a schema for a scalar. The scalar arrives as text, and `read` turns it into a value. */
export function field<T>(read: (text: string) => Parsed<T>): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    const reading = read(text);
    if ('value' in reading) return reading.value;
    context.issues.push({ code: 'custom', message: reading.error, input: text });
    return z.NEVER;
  });
}

/** The schema of a name or a path. It must be one line, and must not be blank. */
export const label: z.ZodType<string, string> = field<string>((text) => {
  const value = text.trim();
  if (value === '') return { error: 'it is blank. Give it a value, or remove the key.' };
  return /\p{Cc}/u.test(value) ? { error: `${quoted(text)} must be one line of plain text. Retype it.` } : { value };
});

export const flag: z.ZodType<boolean, string> = field<boolean>((text) => {
  if (TRUE.test(text) || FALSE.test(text)) return { value: TRUE.test(text) };
  return { error: `cannot read ${quoted(text)}. Write true or false.` };
}).meta({ type: ['boolean', 'string'], examples: [true, false] });

/** `wanted` describes the numbers that `accepts` takes, as in "a number from 1 to 9". */
export function numeric(wanted: string, accepts: (value: number) => boolean): z.ZodType<number, string> {
  return field<number>((text) => {
    const digits = text.normalize('NFKC').replace('−', '-').trim();
    const value = /^\+?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : Number.NaN;
    return Number.isFinite(value) && accepts(value) ? { value } : { error: `write ${wanted}, not ${quoted(text)}.` };
  });
}

/** Makes a schema for a list. A list of one item may be written as that item alone. */
export function oneOrMore<T>(item: z.ZodType<T>): z.ZodUnion<readonly [z.ZodType<T[]>, z.ZodType<T[]>]> {
  const list = z.array(item).min(1, 'the list is empty. Add an item, or remove the key.');
  return z.union([item.transform((value) => [value]), list]);
}

const QUOTED = /"([^"]*)"|'([^']*)'/g;

/** The schema of a command's arguments, which are written as one line or as a list. */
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
