import * as z from 'zod';
import { CHECKER_NAMES } from '../../checkers/registry.ts';
import { type BuiltInChecker, GENERATOR_INPUTS, NODE_TYPES, PROTOCOLS, type Protocol } from '../../model/problem.ts';
import { roundScore } from '../../model/score.ts';
import { MB } from '../../model/units.ts';
import { VERDICTS } from '../../model/verdict.ts';
import { field, flag, label, numeric, oneOrMore, words } from '../yaml/fields.ts';
import { MEMORY, OUTPUT, readQuantity, TIME } from '../yaml/quantities.ts';
import { quoted } from '../yaml/schema-errors.ts';
import { BOJ_ALLOWANCES } from './settings-schema.ts';

export const DEFAULT_OUTPUT_BYTES = 64 * MB;

const absolute = numeric('a tolerance such as 1e-6', () => true);
// From 1 up, nearly any number would pass: most likely a count of digits was meant.
const relative = numeric('a tolerance below 1, such as 1e-6', (value) => value < 1);
const ignoreCase = flag.optional().describe('Treat upper and lower case alike.');

const tolerances = z
  .strictObject({
    absolute: absolute.optional().describe('The largest difference from the answer. Default: 0.'),
    relative: relative.optional().describe('The largest difference, as a share of the answer. Default: 0.'),
    ignoreCase,
  })
  .refine((table) => (table.absolute ?? table.relative) !== undefined, {
    message: 'give it "absolute", "relative" or both.',
    when: isOtherwiseSound,
  });

const program = label.describe('A source file or a folder of sources, relative to this file.');
const args = words.optional().describe('Further arguments, as one line or as a list.');
const protocol = z.enum(PROTOCOLS).describe('How the program is called, and what its exit codes mean.');
const standard = field<string>((text) =>
  /^(c|gnu)(\+\+)?\d[\da-z]$/.test(text)
    ? { value: text }
    : { error: `${quoted(text)} is not a version of C or C++. Write one such as gnu++20 or c11.` },
)
  .optional()
  .describe('For C and C++: the version of the language, such as gnu++20.');
const programTable = z.strictObject({ program, args, standard });
const programSchema = z.union([program.transform((path) => ({ program: path })), programTable]);

const generatorTable = programTable.extend({
  takes: z.enum(GENERATOR_INPUTS).optional().describe('What `judge stress` calls it with. Default: seed-and-size.'),
});
const generators = z
  .union([program, generatorTable, z.array(z.union([program, generatorTable]))])
  .transform((given) =>
    [given].flat().map((one): z.output<typeof generatorTable> => (typeof one === 'string' ? { program: one } : one)),
  );

const validators = z.union([
  program.transform((path) => [{ program: path }]),
  programTable.transform((one) => [one]),
  z.array(programSchema),
]);

const checkerTable = z
  .strictObject({
    float: z.union([relative, tolerances]).optional().describe('Tokens, with a tolerance on numbers, such as 1e-6.'),
    order: z
      .enum(['unordered', 'unordered-deep'])
      .optional()
      .describe('With "float": accept any order, as the checker of this name does.'),
    tokens: z.strictObject({ ignoreCase }).optional().describe('Tokens between white space.'),
    program: program.optional(),
    protocol: protocol.optional(),
    args,
    standard,
    trim: flag.optional().describe('The program gets the output and the answer without white space at line ends.'),
  })
  .refine((table) => [table.float, table.tokens, table.program].filter((value) => value !== undefined).length === 1, {
    message: 'name one checker, as in { float: 1e-6 } or { tokens: { ignoreCase: true } }, or give it a "program".',
    when: isOtherwiseSound,
  })
  .refine(({ order, float }) => !order || (float !== undefined && (typeof float === 'number' || !float.ignoreCase)), {
    message: '"order" goes with "float", and without "ignoreCase". Alone, write "checker: unordered".',
    when: isOtherwiseSound,
  })
  .refine((table) => table.program === undefined || table.protocol !== undefined, {
    message: 'a program needs "protocol: testlib" or "protocol: kattis".',
    when: isOtherwiseSound,
  })
  .refine((table) => table.program !== undefined || (table.standard ?? table.trim) === undefined, {
    message: '"standard" and "trim" are for a "program". Remove them.',
    when: isOtherwiseSound,
  })
  .refine((table) => table.program !== undefined || (table.protocol ?? table.args) === undefined, {
    message: '"protocol" and "args" are for a "program". Remove them.',
    when: isOtherwiseSound,
  });

const checkerName = z.enum(CHECKER_NAMES, 'For a tolerance, write { float: 1e-6 }.');
const checkerSchema = z.union([checkerName, checkerTable]);

const scoring = z.enum(['all', 'each']);

const url = field<string>((text) => {
  const value = text.trim();
  const sound = /^https?:\/\/[^\s\p{Cc}]+$/iu.test(value) && URL.canParse(value);
  return sound ? { value } : { error: `${quoted(text)} is not a web address. Start it with https:// or http://.` };
});

const identifier = field<string>((text) => {
  const value = text.trim();
  if (/^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(value)) return { value };
  return { error: `${quoted(text)} is not a name. Write the name alone, with no brackets, such as keepEven.` };
});

// YAML's null may arrive as a word, since the file's values are read as text.
const nodeType = z
  .enum([...NODE_TYPES, 'null'], 'Write null for a plain value.')
  .nullish()
  .transform((type) => (type === 'null' ? null : (type ?? null)));
const types = z.strictObject({
  args: z.array(nodeType).optional().describe('The type of each argument, or null for a plain value.'),
  returns: nodeType.optional().describe("The type of the function's result."),
});

const groupSchema = z.strictObject({
  name: label.describe('What its cases give as their `group`.'),
  points: numeric('a number from 0 to 1000000', (value) => value <= 1e6).describe('What the group is worth.'),
  scoring: scoring.optional().describe("Default: the problem's `scoring`."),
  includes: oneOrMore(label).optional().describe('Other groups whose cases count for this group too.'),
  validator: validators.optional().describe("Programs that check this group's inputs, besides the problem's own."),
});

const verdicts = oneOrMore(z.enum(VERDICTS));
const expectationTable = z
  .strictObject({
    verdict: verdicts.optional().describe('Default: any verdict.'),
    score: numeric('a number of points, such as 30', () => true)
      .transform(roundScore)
      .optional()
      .describe('The points that it must get.'),
  })
  .refine((table) => (table.verdict ?? table.score) !== undefined, {
    message: 'give it "verdict", "score" or both.',
    when: isOtherwiseSound,
  });
// The union is flat, so that an error names the one form that the user meant.
const expectation = z
  .union([...verdicts.options, expectationTable])
  .transform((value): z.output<typeof expectationTable> => (Array.isArray(value) ? { verdict: value } : value));

export const problemSchema = z.strictObject({
  title: z.string().optional().describe("Default: the problem's id."),
  url: url.optional().describe('Where the problem comes from.'),
  origin: label.optional().describe("Where the cases come from, if they are not the site's own. Reports say so."),
  statement: label.optional().describe('The path of the statement, relative to this file.'),
  limits: z
    .strictObject({
      time: field((text) => readQuantity(text, TIME)).describe(
        'CPU time for a case, such as 2s, 1500ms or 1s (no extra time).',
      ),
      memory: field((text) => readQuantity(text, MEMORY)).describe('Peak resident memory, such as 128MB.'),
      output: field((text) => readQuantity(text, OUTPUT))
        .optional()
        .describe('For stdout and stderr together. Default: 64MB.'),
      allowances: z
        .enum(['boj'])
        .transform(() => BOJ_ALLOWANCES)
        .optional()
        .describe("Baekjoon's extra time and memory, for the languages that judge.yaml gives none."),
    })
    .describe('What one run of a solution may use.'),
  function: identifier.optional().describe('The solution is a function of this name, and not a program.'),
  class: identifier.optional().describe('The solution is a class of this name, and not a program.'),
  types: types.optional().describe('The arguments and the result that are linked lists or trees.'),
  inPlace: numeric("an argument's position, such as 0 for the first", Number.isInteger)
    .optional()
    .describe('The answer is this argument after the call. The first is 0.'),
  driver: z
    .record(z.string(), program)
    .optional()
    .describe("By language id: your own main program, which is built with the solution's files."),
  provide: oneOrMore(label).optional().describe('Files that every solution may import, include or open.'),
  starter: oneOrMore(label).optional().describe('The files that a student starts from.'),
  ignorePrompts: flag.optional().describe('Prompts and labels, such as "Enter n: ", do not count as output.'),
  sanitize: flag
    .optional()
    .describe('C and C++: an overrun, a use after free, undefined behaviour or a leak is an RE.'),
  forbid: oneOrMore(label).optional().describe("Names whose use is listed for the teacher's review."),
  checker: checkerSchema.transform(toChecker).optional().describe('How output is compared. Default: lines.'),
  interactor: z
    .strictObject({ program, protocol, args, standard })
    .optional()
    .describe('A program that talks with the solution.'),
  scoring: scoring.optional().describe("all (default): a group's points need every case. each: points in proportion."),
  groups: z.array(groupSchema).optional().describe('Default: one group of 100 points that holds every case.'),
  expect: z
    .record(z.string(), expectation)
    .optional()
    .describe(
      'Verdicts or { score } by solution, from solutions/<id>/ or the workspace. Any other is expected to get AC.',
    ),
  reference: z
    .union([label, z.strictObject({ program, standard })])
    .optional()
    .describe(
      'The solution that is known to be right, from solutions/<id>/ or the workspace, or a program in problems/.',
    ),
  generator: generators.optional().describe('Programs that each print one input, relative to this file.'),
  validator: validators.optional().describe('Programs that read an input, and exit with 0 or 42 if it is valid.'),
});

export interface ProgramSpec {
  readonly program: string;
  readonly args?: readonly string[];
  readonly standard?: string;
}

type CheckerSpec =
  BuiltInChecker | (ProgramSpec & { readonly kind: 'program'; readonly protocol: Protocol; readonly trim?: boolean });

export type ProblemSpec = z.output<typeof problemSchema>;

/** A table that lacks a key because of a typo has its fault already. */
function isOtherwiseSound({ issues }: z.core.ParsePayload): boolean {
  return issues.length === 0;
}

function toChecker(spec: z.output<typeof checkerSchema>): CheckerSpec {
  if (spec === 'tokens') return { kind: spec, ignoreCase: false };
  if (typeof spec === 'string') return { kind: spec };
  const { float, order, tokens, program, protocol, args, standard, trim } = spec;
  if (program && protocol) return { kind: 'program', program, protocol, args, standard, trim };
  if (float === undefined) return { kind: 'tokens', ignoreCase: tokens?.ignoreCase ?? false };
  const table = typeof float === 'number' ? { absolute: float, relative: float, ignoreCase: false } : float;
  const tolerance = { absolute: table.absolute ?? 0, relative: table.relative ?? 0 };
  return { kind: order ?? 'tokens', ignoreCase: table.ignoreCase ?? false, tolerance };
}
