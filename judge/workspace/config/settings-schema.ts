import * as z from 'zod';
import { BUILT_IN_LANGUAGES } from '../../languages/registry.ts';
import type { Allowance } from '../../model/settings.ts';
import { field, flag, label, numeric, oneOrMore, words } from '../yaml/fields.ts';
import { MEMORY, readScaling, TIME } from '../yaml/quantities.ts';
import { quoted } from '../yaml/schema-errors.ts';

export const BOJ_ALLOWANCES = Object.fromEntries(
  BUILT_IN_LANGUAGES.flatMap(({ bojAllowances }) => Object.entries(bojAllowances)),
);

const argv = words.refine(([program]) => Boolean(program), 'it names no program. Start it with one.');
const paths = z.union([label.transform((path) => [path]), z.array(label)]);

const extension = field<string>((text) => {
  const name = /^\*?\.?([\p{L}\d_+-]+)$/u.exec(text.trim())?.[1];
  if (name) return { value: `.${name.toLowerCase()}` };
  return { error: `${quoted(text)} is not one extension. Write a list, such as [.rb, .ruby].` };
});

const languageSchema = z.strictObject({
  extensions: oneOrMore(extension).optional().describe('Of its source files, such as [.rb].'),
  command: label.optional().describe('For a built-in language: its compiler or interpreter.'),
  flags: words
    .optional()
    .describe("For a built-in language: replaces the compiler's default flags, or adds to the interpreter's."),
  build: argv.optional().describe('For a new language: the command that makes {program} from {source}.'),
  run: argv.optional().describe('For a new language: the command that runs {program} or {source}.'),
  version: argv.optional().describe('For a new language: a command that prints its version.'),
  home: argv.optional().describe('For a new language: a command that prints the folder of its toolchain.'),
  echo: z.string().optional().describe('For a new language: the source of a program that copies stdin to stdout.'),
  junit: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe("For Java: a folder of jars for unit tests, or JUnit's standalone jar."),
  readable: paths.optional().describe('Further paths that its builds and programs may read.'),
  env: z.record(z.string(), z.string()).optional().describe('Environment variables for its builds and programs.'),
});

const allowanceSchema = z
  .strictObject({
    time: field((text) => readScaling(text, TIME))
      .optional()
      .describe('Such as x3 + 2s.'),
    memory: field((text) => readScaling(text, MEMORY))
      .optional()
      .describe('Such as x2 + 32MB.'),
  })
  .transform(
    ({ time, memory }): Allowance => ({
      timeFactor: time?.factor ?? 1,
      extraMs: time?.extra ?? 0,
      memoryFactor: memory?.factor ?? 1,
      extraBytes: memory?.extra ?? 0,
    }),
  );

export const settingsSchema = z.strictObject({
  jobs: numeric('a whole number from 1 to 1024', (value) => Number.isInteger(value) && value >= 1 && value <= 1024)
    .optional()
    .describe('How many programs run at once. Default: the number of physical cores.'),
  timeScale: numeric('a number from 0.01 to 100, such as 1.5', (value) => value >= 0.01 && value <= 100)
    .optional()
    .describe('Multiplies every time limit, for a slower or faster machine. Default: 1.'),
  libraries: paths.optional().describe('Folders that solutions may import from, relative to this file.'),
  solutions: paths.optional().describe('Folders that hold solutions besides solutions/, relative to this file.'),
  newSolution: label.optional().describe("The file to copy as a new problem's first solution, relative to this file."),
  typecheck: flag.optional().describe('Make a type error in a TypeScript solution a CE. Default: false.'),
  allowances: z
    .union([z.enum(['boj']).transform(() => BOJ_ALLOWANCES), z.record(z.string(), allowanceSchema)])
    .optional()
    .describe('Extra time and memory by language id, or `boj` for those of Baekjoon Online Judge.'),
  languages: z
    .record(z.string(), languageSchema)
    .optional()
    .describe('By language id: changes to a built-in language, or a new one.'),
});
