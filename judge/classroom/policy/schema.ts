import * as z from 'zod';
import { field, flag, label, numeric } from '../../workspace/yaml/fields.ts';
import { quoted } from '../../workspace/yaml/schema-errors.ts';
import { readDue } from './due.ts';

/** A bare 0.2 could mean a fifth, a fifth of a percent or points, so only 0 may be written without the % sign. */
const percentage = field<number>((text) => {
  const [, digits, sign] = /^(\d+(?:[.,]\d+)?)\s*(%?)$/.exec(text.normalize('NFKC').trim()) ?? [];
  const value = Number(digits?.replace(',', '.'));
  if (value <= 100 && (sign || value === 0)) return { value: value / 100 };
  return { error: `write a percentage from 0% to 100%, such as 20%, not ${quoted(text)}.` };
});

export const points: z.ZodType<number, string> = numeric('a number of points, from 0', (value) => value <= 1e9);

const signedPoints = field<number>((text) => {
  const [, sign, digits = ''] = /^([+\-−–]?) ?(.*)$/s.exec(text.normalize('NFKC').trim()) ?? [];
  const { data } = points.safeParse(digits);
  if (data === undefined) return { error: `write a number of points, such as 5 or -2.5, not ${quoted(text)}.` };
  return { value: sign === '' || sign === '+' ? data : 0 - data };
});

const lateness = field<boolean | number>((text) => {
  const days = /^(\d{1,4}(?:\.\d+)?) ?(?:d|days?)?$/i.exec(text.normalize('NFKC').trim())?.[1];
  const value = days === undefined ? flag.safeParse(text).data : Math.ceil(Number(days));
  return value === undefined ? { error: `write a number of days, true or false, not ${quoted(text)}.` } : { value };
});

const latePenalty = z.union([
  percentage,
  z.strictObject({
    perDay: percentage.describe('The share that is taken off for each day that has begun, such as 10%.'),
    max: percentage.optional().describe('The largest share that is taken off. The default is 100%.'),
  }),
]);

const decisionSchema = z.strictObject({
  late: lateness.optional().describe('The days of lateness, or true or false. It overrules the course site.'),
  entry: z.record(z.string(), label).optional().describe('For each problem id, this names the file to judge.'),
  score: z
    .record(z.string(), points)
    .optional()
    .describe('For each problem id, this sets the final score, whatever the judge found. No penalty is taken from it.'),
  adjust: signedPoints.optional().describe('Points to add to the total or, with a minus sign, to take from it.'),
  comment: z.string().optional().describe('The student reads this on the feedback page.'),
  reason: z.string().optional().describe('Your reports show this beside the grade. A score needs one.'),
});

const rubricItemSchema = z.strictObject({
  mark: label.describe('The manual mark that the points go to.'),
  points: signedPoints.describe('Points to add to that mark or, with a minus sign, to take from it.'),
  text: label.describe('The student reads this at the line.'),
});

export const policySchema = z.strictObject({
  due: field(readDue).optional().describe('The deadline with its time zone, such as 2026-03-01 23:59 Asia/Seoul.'),
  latePenalty: latePenalty
    .optional()
    .describe("The share of a late student's score that is taken off: 20%, or { perDay: 10%, max: 50% }."),
  manual: z.record(z.string(), points).optional().describe('The marks that a person gives, each with its maximum.'),
  rubric: z.record(z.string(), rubricItemSchema).optional().describe("The items that the sheet's notes may name."),
  marks: label.optional().describe('The sheet with the manual marks and comments. The judge writes one to start from.'),
  students: z.record(z.string(), decisionSchema).optional().describe('Each key is any id of a student.'),
});

export type PolicyKeys = z.output<typeof policySchema>;
/** A share from 0 to 1, either once or for each day. */
export type LatePenalty = z.output<typeof latePenalty>;
export type RubricItem = z.output<typeof rubricItemSchema>;
/** The key is an item's name. */
export type Rubric = Readonly<Record<string, RubricItem>>;
export type StudentPolicy = z.output<typeof decisionSchema>;
