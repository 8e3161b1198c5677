import * as z from 'zod';
import { messageSchema } from '../report/message.ts';
import { STATUSES } from './status.ts';

const score = z.number().nonnegative().nullable();

const markSchema = z.object({
  problem: z.string(),
  state: z
    .enum(['found', 'absent', 'ambiguous', 'error'])
    .describe('Of the submission to this problem. `error`: it could not be read or judged.'),
  solution: z.string().optional().describe('The path of what was found.'),
  lookedFor: z.string().optional().describe("The function or class that none of the student's files defines."),
  rawScore: score.describe(
    "The judge's score, before the policy. Like the next two, it is in the assignment's points.",
  ),
  score: score.describe('After the late penalty or an override.'),
  maxScore: z.number().nonnegative(),
  overridden: z.boolean(),
  message: z.string().optional().describe('For the teacher: why there is no score, and how to fix that.'),
  messageData: messageSchema.optional(),
});

const noteSchema = z.object({
  problem: z.string().optional().describe('Whose solution has the file. Absent if that solution could not be read.'),
  file: z.string().optional().describe("One of the result's `sources`. A rubric's item may have no file and line."),
  line: z.int().positive().optional(),
  text: z.string(),
  item: z.string().optional().describe("The rubric's item. A note of free text has no item, mark or points."),
  mark: z.string().optional().describe('The manual mark whose score includes these points.'),
  points: z.number().optional(),
});

export const studentSchema = z.object({
  id: z.string(),
  name: z.string().describe('Empty where neither the roster nor the download gives one.'),
  otherIds: z.array(z.string()).optional().describe('What the download, the roster or the gradebook also calls them.'),
  status: z.enum(STATUSES),
  late: z.boolean(),
  total: score.describe('The grade. Null unless the status is `graded`.'),
  rawTotal: score.describe('Before the policy.'),
  maxTotal: z.number().nonnegative(),
  lateDays: z.int().nonnegative().optional().describe('How many days of lateness had begun, if that is known.'),
  penalty: z.number().min(0).max(1).describe('The share that was taken off for lateness.'),
  manual: z
    .array(z.object({ name: z.string(), score, maxScore: z.number().nonnegative() }))
    .optional()
    .describe('The marks that a person gives. While one is null, the status is `unmarked`.'),
  notes: z.array(noteSchema).optional().describe("The teacher's notes on the code, which the student reads."),
  adjust: z.number().optional().describe('The points that the teacher added or took off, after all else.'),
  comment: z.string().optional().describe("The teacher's comment, which the student reads."),
  message: z.string().optional().describe('For the teacher: why there is no total, where no mark says why.'),
  messageData: messageSchema.optional(),
  reason: z.string().optional().describe("The policy's reason for treating this student apart."),
  unlisted: z.boolean().optional().describe('They handed something in, but are not on the roster.'),
  previous: z
    .object({ status: z.enum(STATUSES), total: score })
    .optional()
    .describe('Only where a regrade has moved the grade.'),
  marks: z.array(markSchema).describe('One for each problem of the assignment.'),
});

const fileSchema = z.object({
  path: z.string().describe('Within the download. A zip inside it counts as a folder.'),
  fate: z.enum(['used', 'ignored', 'unmatched']),
  student: z.string().optional(),
  reason: z.string().optional(),
  reasonData: messageSchema.optional(),
});

export const rulesSchema = z.record(z.string(), z.string());

export const assignmentSchema = z.object({
  title: z.string().optional(),
  input: z.string().describe('The zip or folder that was graded.'),
  layout: z.string().describe('How its names were read, such as `canvas`.'),
  problems: z.array(z.string()),
  rules: rulesSchema.optional().describe('Each key that shaped the grades, such as `latePenalty`, with its file.'),
  dryRun: z.boolean().optional().describe('Nothing was judged: `graded` means ready to be, and there are no scores.'),
  files: z.array(fileSchema).describe('Every file of the download.'),
});

export type Student = z.infer<typeof studentSchema>;
export type Note = z.infer<typeof noteSchema>;
export type Mark = z.infer<typeof markSchema>;
export type FileRecord = z.infer<typeof fileSchema>;
export type Rules = z.infer<typeof rulesSchema>;
export type Assignment = z.infer<typeof assignmentSchema>;
