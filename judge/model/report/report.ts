import * as z from 'zod';
import type { Message } from '../../messages/message.ts';
import { assignmentSchema, studentSchema } from '../class/class.ts';
import { similaritySchema } from '../class/similarity.ts';
import { VERDICTS } from '../verdict.ts';
import { checkSchema } from './check.ts';
import { REPORT_FORMAT } from './format.ts';
import { messageSchema } from './message.ts';
import { MAX_SHARDS } from './shard.ts';

const amount = z.number().nonnegative();
const verdict = z.enum(VERDICTS);
const verdictOrSkip = z.enum([...VERDICTS, 'SKIP']);

const excerptSchema = z.object({
  text: z.string(),
  cut: z.boolean().describe('The text goes on past the excerpt.'),
});

const sideSchema = z.object({
  line: z.int().positive().describe('The line on which `before` ends and `after` begins, from 1.'),
  before: z.string().describe('The text up to the difference: a few lines at most.'),
  after: z.string().describe('The text from the difference on. Empty where the text has ended.'),
  cutBefore: z.boolean().describe('`before` starts in the middle of a line.'),
  cutAfter: z.boolean().describe('The text goes on past `after`.'),
  isArgument: z.boolean().optional().describe('With `inPlace`, the text is an argument after the call.'),
});

const differenceSchema = z.object({ expected: sideSchema, actual: sideSchema });

const transcriptPartSchema = z.object({
  text: z.string().describe('With its own line breaks, so the parts are shown one after another.'),
  typed: z.literal(true).optional().describe('The judge typed this input. The program printed any other part.'),
  differs: z
    .literal(true)
    .optional()
    .describe('The first difference is where this part starts. At most one part has it, and its text may be empty.'),
  cut: z.literal(true).optional().describe('Some of the run is left out after this part.'),
});

const caseSchema = z.object({
  name: z.string(),
  alias: z
    .string()
    .optional()
    .describe("What a student sees in place of a hidden unit test's name, which may hold its data."),
  group: z.string().nullable(),
  sample: z.boolean(),
  inputHash: z.string().describe('Matches cases between two reports. Empty where it is redacted.'),
  verdict: verdictOrSkip,
  message: z.string(),
  messageData: messageSchema.optional(),
  credit: amount.max(1).optional().describe("The share of the case's points, where a problem's program gave one."),
  cpuMs: amount,
  wallMs: amount,
  memoryBytes: amount,
  cached: z.boolean(),
  machine: z.string().optional().describe('The worker that timed it, under `--queue`.'),
  rerun: z
    .boolean()
    .optional()
    .describe('It was near its time limit or was killed, and these are the figures of a second run alone.'),
  input: excerptSchema.optional().describe('Only for a failing case, as are the keys below.'),
  inputBytes: amount.optional().describe('The size of the whole input, with its files.'),
  difference: differenceSchema.optional().describe('Where the output first departs from the answer.'),
  output: excerptSchema
    .optional()
    .describe('What a checker program rejected, or what had been printed before a crash or a limit.'),
  answer: excerptSchema.optional().describe('The expected answer, where the run crashed or passed a limit.'),
  transcript: z
    .array(transcriptPartSchema)
    .optional()
    .describe('With `ignorePrompts`: the run as a terminal would show it, in a few KB at most.'),
  wholeAnswer: excerptSchema.optional().describe('Up to 32 KB of an answer of which the other keys show only a part.'),
  outputHash: z.string().optional().describe('Equal for two wrong answers that printed the same.'),
  hint: z.string().optional().describe("The case's own hint, which a student may read even if the case is hidden."),
  stderr: z.string().optional(),
  location: z.object({ file: z.string(), line: z.int() }).optional().describe('Where it crashed, in one of `sources`.'),
});

const groupSchema = z.object({
  name: z.string(),
  score: amount.nullable(),
  maxScore: amount,
  includes: z.array(z.string()).optional().describe('All other groups whose cases count for this group too.'),
});

const resultSchema = z.object({
  problem: z.string(),
  solution: z.string(),
  student: z.string().optional().describe('The id of one of `students`.'),
  language: z.string(),
  verdict: verdictOrSkip.describe('SKIP: interrupted before any case had failed.'),
  expected: z.array(verdict),
  expectedScore: amount.optional().describe('The score that the solution must get, besides one of `expected`.'),
  finished: z.boolean().describe('Every case of the problem was judged or skipped.'),
  score: amount.nullable().describe('Null for a JE and for an unfinished result.'),
  maxScore: amount,
  cpuMs: amount,
  memoryBytes: amount,
  message: z.string().optional().describe("The compiler's words for a CE, or the cause of a JE outside any case."),
  messageData: messageSchema.optional(),
  limits: z
    .object({ cpuMs: amount, memoryBytes: amount, outputBytes: amount })
    .describe("The limits that applied, after the time scale and the language's allowance."),
  machine: z.string().optional().describe('The workers that timed its cases, under `--queue`.'),
  sourceHash: z.string(),
  sources: z
    .array(
      excerptSchema.extend({ path: z.string(), own: z.boolean().optional().describe("It is not a library's file.") }),
    )
    .optional()
    .describe("The entry file, the solution's other files, and any library's file in which a case crashed."),
  compilerWarnings: z
    .array(z.object({ file: z.string(), line: z.int().positive(), text: z.string() }))
    .optional()
    .describe("What the C or C++ compiler found suspect in the solution's own files. Nothing is deducted."),
  forbidden: z
    .array(z.object({ name: z.string(), file: z.string(), line: z.int().positive() }))
    .optional()
    .describe("Where the solution's own code uses a name under the problem's `forbid`. Nothing is deducted."),
  groups: z.array(groupSchema),
  cases: z.array(caseSchema),
});

const machineSchema = z.object({
  cpu: z.string(),
  platform: z.string(),
  runner: z.string().describe('`supervisor` or `portable`.'),
  approximate: z.boolean().describe('Time and memory were sampled, not measured by the kernel.'),
  isolation: z.array(z.string()).describe('The layers that were active.'),
  toolchains: z.record(z.string(), z.string()).describe('Versions, by language.'),
});

const mistakeSchema = z.object({
  problem: z.string(),
  case: z.string().describe('Empty for a compile error.'),
  verdict: verdictOrSkip,
  students: z
    .array(z.string())
    .describe('The ids of two or more students who first fail on this case in the same way.'),
});

const statementSchema = excerptSchema.extend({
  path: z
    .string()
    .describe('The file. `text` is its Markdown, and is empty for a PDF or another file that is no text.'),
  images: z
    .array(z.object({ address: z.string(), uri: z.string() }))
    .optional()
    .describe('A `data:` URI for each address of an image in `text`, as far as the report has room.'),
});

const sampleSchema = z.object({
  name: z.string(),
  inputHash: z.string(),
  calls: z.literal(true).optional().describe('The input is a list of calls, and the answer is what they return.'),
  input: excerptSchema,
  answer: excerptSchema.optional(),
});

const shardSchema = z
  .object({
    index: z.int().positive().describe('From 1.'),
    count: z.int().positive().max(MAX_SHARDS),
    work: z.string().describe('A fingerprint of the whole work, by content. All shards of one run have the same.'),
    submitted: z
      .array(z.string())
      .optional()
      .describe("The ids of this shard's students, as the download spells them."),
    similarity: similaritySchema.optional().describe('Of the whole class, in the first shard, for the merged report.'),
  })
  .refine(({ index, count }) => index <= count, 'The index is above the count');

export const reportSchema = z.object({
  format: z.literal(REPORT_FORMAT),
  judgeVersion: z.string(),
  createdAt: z.string().describe('ISO 8601, in UTC.'),
  complete: z.boolean().describe('False after an interruption, or when only some cases were asked for.'),
  chosenCases: z
    .array(z.string())
    .optional()
    .describe('The cases that were asked for, if nothing else makes the report incomplete.'),
  redacted: z.boolean().optional().describe('Cases that are not samples show only their name, verdict and figures.'),
  shard: shardSchema
    .optional()
    .describe('Only from `--shard`: the report is a part, and `complete` is about that part.'),
  timeScale: z.number().positive(),
  machine: machineSchema,
  warnings: z.array(z.string()),
  warningsData: z.array(messageSchema).optional(),
  problems: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      url: z.string().optional(),
      origin: z.string().optional().describe("Says where the cases came from, if they are not the site's own."),
      originData: messageSchema.optional(),
      statement: statementSchema.optional(),
      samples: z
        .array(sampleSchema)
        .optional()
        .describe('The data of its samples, which a passed case does not repeat.'),
    }),
  ),
  results: z.array(resultSchema),
  check: checkSchema.optional().describe('Only from `judge check`: how the results compare with the base.'),
  students: z.array(studentSchema).optional().describe('Only from `judge grade`, as are the keys below.'),
  assignment: assignmentSchema.optional(),
  mistakes: z.array(mistakeSchema).optional().describe('The largest group comes first.'),
  similarity: similaritySchema.optional(),
});

export type Report = z.infer<typeof reportSchema>;
export type Shard = z.infer<typeof shardSchema>;
export type Machine = z.infer<typeof machineSchema>;
export type Result = z.infer<typeof resultSchema>;
export type CaseResult = z.infer<typeof caseSchema>;
/** What a checker or a limit decided about one case. The message may quote the output, with its control characters. */
export type CaseVerdict = Pick<CaseResult, 'verdict' | 'credit' | 'output' | 'difference'> & {
  readonly message: Message;
};
export type ReportStatement = z.infer<typeof statementSchema>;
export type ReportSample = z.infer<typeof sampleSchema>;
export type Mistake = z.infer<typeof mistakeSchema>;
export type Excerpt = z.infer<typeof excerptSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type DifferenceSide = z.infer<typeof sideSchema>;
export type TranscriptPart = z.infer<typeof transcriptPartSchema>;
