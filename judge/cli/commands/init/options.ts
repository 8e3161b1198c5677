import { defineCommand, type FlagsOf } from '../../command.ts';
import { repeatable } from '../../shared-options.ts';

export const initCommand = defineCommand({
  usage: 'init [folder]',
  summary: 'start a workspace that holds two problems',
  options: {
    '--solutions <dirs...>': { help: 'use the solutions in these folders, and add no example', parse: repeatable },
  },
  examples: ['judge init', 'judge init my-judge', 'judge init --solutions baekjoon src'],
});

export type InitFlags = FlagsOf<typeof initCommand.options>;
