import * as z from 'zod';
import { field, flag, label, numeric } from '../workspace/yaml/fields.ts';
import { quoted } from '../workspace/yaml/schema-errors.ts';

/** A bare 0.2 could mean a fifth, a fifth of a percent or points, so only 0 may be written without the % sign. */
const percentage = field<number>((text) => {
  const [, digits, sign] = /^(\d+(?:[.,]\d+)?)\s*(%?)$/.exec(text.normalize('NFKC').trim()) ?? [];
  const value = Number(digits?.replace(',', '.'));
  if (value <= 100 && (sign || value === 0)) return { value: value / 100 };
  return { error: `write a percentage from 0% to 100%, such as 20%, not ${quoted(text)}.` };
});

const decisionSchema = z.strictObject({
  late: flag.optional().describe("This overrules the download's late mark. Use false to give an extension."),
  entry: z.record(z.string(), label).optional().describe('For each problem id, this names the file to judge.'),
  score: z
    .record(
      z.string(),
      numeric('a number of points, from 0', (value) => value <= 1e9),
    )
    .optional()
    .describe('For each problem id, this sets the final score, whatever the judge found. No penalty is taken from it.'),
  reason: z.string().optional().describe('Your reports show this beside the grade. A score needs one.'),
});

export const policySchema = z.strictObject({
  latePenalty: percentage.optional().describe("The share of a late student's score that is taken off, such as 20%."),
  students: z.record(z.string(), decisionSchema).optional().describe('Each key is a student id.'),
});

export type StudentPolicy = z.output<typeof decisionSchema>;
