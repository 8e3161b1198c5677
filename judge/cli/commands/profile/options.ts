import { defineCommand, type FlagsOf } from '../../command.ts';

export const profileCommand = defineCommand({
  usage: 'profile <file>',
  summary: 'show where a solution spends its time, and how the time grows',
  options: {},
  examples: ['judge profile solutions/9663/array-list.ts'],
});

export type ProfileFlags = FlagsOf<typeof profileCommand.options>;
