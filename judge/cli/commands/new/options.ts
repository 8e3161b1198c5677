import { defineCommand, type FlagsOf } from '../../command.ts';
import { problemOptions } from '../../shared-options.ts';

export const newCommand = defineCommand({
  usage: 'new [id]',
  summary: 'start a problem or an assignment from a commented skeleton, or a problem from its page',
  options: {
    '--paste': {
      help: 'read a page from stdin: AtCoder, Codeforces, or with --function, LeetCode or Programmers',
      conflicts: ['assignment'],
    },
    '--function <name>': { help: 'ask for a function, not a program', conflicts: ['class'] },
    '--class <name>': { help: 'ask for a class, not a program' },
    '--suite <file>': {
      help: 'grade with this file of unit tests',
      conflicts: ['function', 'class', 'paste', 'assignment', 'language'],
    },
    '--language <id>': { help: "the language of the first solution (default: newSolution's, or typescript)" },
    '--assignment': {
      help: 'write <id>.yaml, an assignment file for `judge grade`',
      conflicts: ['function', 'class', 'language', 'time', 'memory'],
    },
    ...problemOptions("the page's, or 2s", "the page's, or 256MB"),
  },
  examples: [
    'judge new two-sum',
    'judge new abc300_a --paste',
    'judge new two-sum --paste --function twoSum',
    'judge new 1000 --time 1s --memory 128MB',
    'judge new even --function keep_even --language python',
    'judge new stack --suite test_stack.py',
    'judge new hw1 --assignment',
  ],
});

export type NewFlags = FlagsOf<typeof newCommand.options>;
