import { InvalidArgumentError } from 'commander';
import { defineCommand, type FlagsOf } from '../../command.ts';
import { RUNNER_OPTIONS, wholeNumber } from '../../shared-options.ts';

export const stressCommand = defineCommand({
  usage: 'stress <solution>',
  summary: 'find a small input on which a solution, or each accepted one in a folder, fails',
  options: {
    '-p, --problem <id>': { help: "the solution's problem, where its path does not say" },
    '--time <time>': { help: 'search this long for each solution (default: 20s or 1000 inputs, whichever ends first)' },
    '--count <n>': { help: 'generate this many inputs', parse: wholeNumber(10_000_000) },
    '--seed <n>': { help: 'the same seed gives the same inputs', parse: parseSeed, default: 1 },
    '--max-size <n>': { help: 'the largest SIZE that the generator gets (default: 100)', parse: wholeNumber(100) },
    '--shrink-time <time>': { help: 'shrink a failing input at most this long (default: 20s)' },
    '--save': { help: "add the failing input to the problem's cases" },
    '--group <name>': { help: 'the group to save it in (default: that of the case nearest in length)' },
    '--json': { help: 'print the outcome as JSON, and nothing else, on stdout' },
    ...RUNNER_OPTIONS,
  },
  examples: [
    'judge stress solutions/1799/greedy.ts',
    'judge stress mine.cpp --problem 1799 --time 2min --save',
    'judge stress submissions/',
  ],
});

export type StressFlags = FlagsOf<typeof stressCommand.options>;

function parseSeed(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number of up to 15 digits.');
}
