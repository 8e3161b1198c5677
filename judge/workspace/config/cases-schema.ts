import * as z from 'zod';
import { field, flag, label, oneOrMore, words } from '../yaml/fields.ts';
import { quoted } from '../yaml/schema-errors.ts';
import { demandKeys } from './case-demands.ts';

const fileTable = z
  .record(z.string(), z.string())
  .refine((table) => Object.keys(table).length > 0, 'name a file, as in { in.txt: abc }, or remove the key.');

const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

const methodName = field<string>((text) =>
  NAME.test(text)
    ? { value: text }
    : { error: `write a method's name alone, not ${quoted(text)}. Its arguments go under "args".` },
);

const exceptionName = field<string | true>((text) => {
  if (/^(true|yes)$/i.test(text)) return { value: true };
  if (/^(false|no|null)$/i.test(text)) return { error: 'a call that must not throw needs no such key. Remove it.' };
  const parts = text.split('.');
  if (parts.every((part) => NAME.test(part))) return { value: parts.at(-1) ?? text };
  return { error: `write true, or the name of the exception's class, such as ValueError, not ${quoted(text)}.` };
});

/** `args` and `returns` have YAML's own types, so call-cases.ts reads them. */
const callKeys = {
  args: z.unknown().optional().describe("The list of the arguments. For a class's case, those of the constructor."),
  returns: z.unknown().optional().describe('The value that the call must return.'),
  throws: oneOrMore(exceptionName).optional().describe("The call must throw: true, or the exception's possible names."),
};

const stepSchema = z.strictObject({ call: methodName.describe("The method's name."), ...callKeys });

const caseSchema = z.strictObject({
  name: label.optional().describe("Default: the case's position, from 1."),
  group: label.optional().describe("One of the problem's groups. Where it declares any, only a sample may have none."),
  sample: flag.optional().describe('Students may see this case.'),
  hint: z.string().optional().describe('Advice that a student sees on failing this case, hidden or not.'),
  suite: label.optional().describe('A file of unit tests, relative to this file. Each of its tests is a case.'),
  tests: oneOrMore(field<string>((value) => ({ value })))
    .optional()
    .describe(
      "Chooses a suite's tests by name. * stands for any text. Default: the tests that no other entry chooses.",
    ),
  solution: label
    .refine((name) => !/[/\\]/.test(name), 'write the name of a file, with no folder.')
    .optional()
    .describe("The file name under which a suite reaches the solution. Default: that of the reference's file."),
  input: z.string().optional().describe("The input as typed. Use | for several lines, and '' for none."),
  inputFile: label.optional().describe('The path of the input, relative to this file.'),
  generator: label.optional().describe('The file name of the generator to call, where the problem has several.'),
  generate: words.optional().describe("In place of an input: the arguments for the problem's generator."),
  output: z.string().optional().describe("The answer as typed. Use | for several lines, and '' for none."),
  outputFile: label.optional().describe('The path of the answer, relative to this file.'),
  ...demandKeys,
  ...callKeys,
  steps: z
    .array(stepSchema)
    .min(1, 'the list is empty. Add a step, such as "- { call: size, returns: 0 }".')
    .optional()
    .describe('For a class: the calls of its methods, in order.'),
  argv: words.optional().describe("The solution's command-line arguments, as one line or as a list."),
  files: fileTable.optional().describe("By name: the text of each file in the solution's working folder."),
  writes: fileTable.optional().describe('By name: the answer for each file that the solution must write.'),
  raw: flag.optional().describe('Keep the bytes as they are: BOM, line ends and a missing final newline.'),
});

export const casesSchema = z.strictObject({
  cases: z
    .array(caseSchema)
    .min(1, 'there are no cases. Add one, such as "- { input: 1 2, output: 3 }".')
    .describe('In the order in which they are judged.'),
});

export type StepSpec = z.output<typeof stepSchema>;
export type CaseSpec = z.output<typeof caseSchema>;
