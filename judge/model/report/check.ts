import * as z from 'zod';
import { VERDICTS } from '../verdict.ts';

const verdict = z.enum([...VERDICTS, 'SKIP']);
const paths = z.array(z.string());
const casesSchema = z.object({ problem: z.string(), names: z.array(z.string()) });

const findingSchema = z.object({
  problem: z.string(),
  solution: z.string().describe('The path of one of `results`.'),
  status: z.enum(['error', 'worse', 'new', 'old', 'affected', 'fixed', 'fine', 'undecided']),
  before: z
    .object({ solution: z.string(), verdict, score: z.number().nullable(), maxScore: z.number() })
    .optional()
    .describe('Its result at the base.'),
  lostCases: z.array(z.object({ name: z.string(), verdict })).describe('These passed at the base, and fail now.'),
  slowdown: z
    .object({ caseName: z.string(), beforeMs: z.number(), afterMs: z.number(), blocks: z.boolean() })
    .optional(),
});

export const checkSchema = z.object({
  base: z.string().optional().describe('The commit that was compared with.'),
  findings: z.array(findingSchema),
  changedAnswers: z.array(casesSchema.extend({ reference: z.string() })),
  unchanged: z.int().nonnegative().describe('The number of solutions that did not need judging.'),
  unlisted: paths.describe('Changed files that were not judged.'),
  removedSolutions: paths,
  removedCases: z.array(casesSchema),
});

export type CheckRecord = z.infer<typeof checkSchema>;
export type Finding = z.infer<typeof findingSchema>;
