import * as z from 'zod';
import type { Parsed } from './quantities.ts';
import { quoted } from './schema-errors.ts';

const TRUE = /^(true|yes|on)$/i;
const FALSE = /^(false|no|off)$/i;

/** A scalar, which arrives as text, and the value that `read` makes of it. */
export function field<T>(read: (text: string) => Parsed<T>): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    const reading = read(text);
    if ('value' in reading) return reading.value;
    context.issues.push({ code: 'custom', message: reading.error, input: text });
    return z.NEVER;
  });
}

/** A name or a path: one line, and not blank. */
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

/** A list, which may be written as its only item. */
export function oneOrMore<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  const list = z.array(item).min(1, 'the list is empty. Add an item, or remove the key.');
  return z.union([item.transform((value) => [value]), list]);
}
