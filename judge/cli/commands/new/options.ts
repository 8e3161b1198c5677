import { defineCommand, type FlagsOf } from '../../command.ts';
import { problemOptions } from '../../shared-options.ts';

export const newCommand = defineCommand({
  usage: 'new [id]',
  summary: 'start a problem or an assignment from a commented skeleton',
  options: {
    '--function <name>': { help: 'ask for a function, not a program', conflicts: ['class'] },
    '--class <name>': { help: 'ask for a class, not a program' },
    '--language <id>': { help: 'the language of the first solution (default: typescript)' },
    '--assignment': {
      help: 'write <id>.yaml, an assignment file for `judge grade`',
      conflicts: ['function', 'class', 'language', 'time', 'memory'],
    },
    ...problemOptions(),
  },
  examples: [
    'judge new two-sum',
    'judge new 1000 --time 1s --memory 128MB',
    'judge new even --function keep_even --language python',
    'judge new hw1 --assignment',
  ],
});

export type NewFlags = FlagsOf<typeof newCommand.options>;
