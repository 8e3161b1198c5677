import * as z from 'zod';
import { flag, label, words } from '../yaml/fields.ts';

const fileTable = z
  .record(z.string(), z.string())
  .refine((table) => Object.keys(table).length > 0, 'name a file, as in { in.txt: abc }, or remove the key.');

const caseSchema = z.strictObject({
  name: label.optional().describe("Default: the case's position, from 1."),
  group: label.optional().describe("One of the problem's groups. Where it declares any, only a sample may have none."),
  sample: flag.optional().describe('Students may see this case.'),
  input: z.string().optional().describe("The input as typed. Use | for several lines, and '' for none."),
  inputFile: label.optional().describe('The path of the input, relative to this file.'),
  generate: words.optional().describe("In place of an input: the arguments for the problem's generator."),
  output: z.string().optional().describe("The answer as typed. Use | for several lines, and '' for none."),
  outputFile: label.optional().describe('The path of the answer, relative to this file.'),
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

export type CaseSpec = z.output<typeof caseSchema>;
