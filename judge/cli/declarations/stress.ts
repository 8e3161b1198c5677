import { type Command, InvalidArgumentError, Option } from 'commander';
import { runnerOptions, wholeNumber } from '../flags.ts';
import { declare } from './declare.ts';

export function declareStress(program: Command): void {
  declare(program, {
    usage: 'stress <solution>',
    summary: 'find a small input on which a solution fails',
    options: [
      new Option('-p, --problem <id>', "the solution's problem, where its path does not say"),
      new Option('--time <time>', 'search this long (default: 20s or 1000 inputs, whichever ends first)'),
      new Option('--count <n>', 'generate this many inputs').argParser(wholeNumber(10_000_000)),
      new Option('--seed <n>', 'the same seed gives the same inputs').argParser(seedOf).default(1),
      new Option('--max-size <n>', 'the largest SIZE that the generator gets (default: 100)').argParser(
        wholeNumber(100),
      ),
      new Option('--shrink-time <time>', 'shrink a failing input at most this long (default: 20s)'),
      new Option('--save', "add the failing input to the problem's cases"),
      new Option('--group <name>', 'the group to save it in (default: that of the case nearest in length)'),
      new Option('--json', 'print the outcome as JSON, and nothing else, on stdout'),
      ...runnerOptions(),
    ],
    examples: ['judge stress solutions/1799/greedy.ts', 'judge stress mine.cpp --problem 1799 --time 2min --save'],
    load: async () => (await import('../commands/stress.ts')).stress,
  });
}

function seedOf(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number of up to 15 digits.');
}
