import { defineCommand, type FlagsOf } from '../../command.ts';

export const execCommand = defineCommand({
  usage: 'exec <file>',
  summary: 'run one file on typed input or on one case, and show all that it prints',
  options: {},
  examples: ['judge exec a.ts < input.txt'],
});

export type ExecFlags = FlagsOf<typeof execCommand.options>;
