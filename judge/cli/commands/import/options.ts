import { InvalidArgumentError } from 'commander';
import { defineCommand, type FlagsOf } from '../../command.ts';
import { ALLOW_UNCONFINED_OPTION, MACHINE_OPTIONS, problemOptions } from '../../shared-options.ts';

const COMPANION_PORT = 27121;
const MAX_PORT = 65_535;

export const importGroup = {
  usage: 'import',
  summary: 'bring in a problem from another format',
  examples: ['judge import tests ./data --id two-sum', 'judge import companion', 'judge import kattis hello.zip'],
};

export const testsCommand = defineCommand({
  usage: 'tests <folder>',
  summary: 'make a problem of pairs of files such as 1.in and 1.out, or add them to one',
  options: {
    '--id <id>': { help: "the problem's id (default: the folder's name)" },
    '--group <name>': { help: 'the group that the cases join' },
    '--sample': { help: 'students may see the cases' },
    '--raw': { help: 'keep BOMs, line ends and missing final newlines' },
    ...problemOptions(),
    ...MACHINE_OPTIONS,
  },
  examples: ['judge import tests ./data --id two-sum --time 1s', 'judge import tests more.zip --id 1799 --group large'],
});

export type TestsFlags = FlagsOf<typeof testsCommand.options>;

export const companionCommand = defineCommand({
  usage: 'companion',
  summary: 'take a problem or a contest from the Competitive Companion browser extension',
  options: {
    '--id <id>': { help: "the problem's id (default: the site's id, or the title)" },
    '--port <n>': { help: 'where to listen; 0 picks a free port', parse: parsePort, default: COMPANION_PORT },
    '--language <id>': { help: "the language of the first solution (default: newSolution's, or typescript)" },
    ...problemOptions("the page's", "the page's"),
  },
  examples: ['judge import companion', 'judge import companion --port 10043 --id two-sum'],
});

export type CompanionFlags = FlagsOf<typeof companionCommand.options>;

export const kattisCommand = defineCommand({
  usage: 'kattis <package>',
  summary: 'take a Kattis or DOMjudge problem package, as a folder or zip',
  options: {
    '--id <id>': { help: "the problem's id (default: the package's name)" },
    '--pass-fail': { help: "leave out the package's scoring: 100 points need every case" },
    ...problemOptions("the package's, or else measured", "the package's"),
    ...ALLOW_UNCONFINED_OPTION,
    ...MACHINE_OPTIONS,
  },
  examples: ['judge import kattis ./different', 'judge import kattis hello.zip --id hello --time 2s'],
});

export type KattisFlags = FlagsOf<typeof kattisCommand.options>;

export const testcaseAcCommand = defineCommand({
  usage: 'testcase-ac <clone> [ids...]',
  summary: "take Baekjoon's problems from your clone of the testcase-ac archive (default: those you have solved)",
  options: {},
  examples: ['judge import testcase-ac ../testcase-ac', 'judge import testcase-ac ../testcase-ac 1000 2557'],
});

export type TestcaseAcFlags = FlagsOf<typeof testcaseAcCommand.options>;

export const readmesCommand = defineCommand({
  usage: 'readmes <folder>',
  summary: "take LeetCode's and Programmers' problems from the README files beside your solutions",
  options: {},
  examples: ['judge import readmes .', 'judge import readmes leetcode'],
});

export type ReadmesFlags = FlagsOf<typeof readmesCommand.options>;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${MAX_PORT}.`);
}
