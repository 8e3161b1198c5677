import { defineCommand } from '../../command.ts';

export const initCommand = defineCommand({
  usage: 'init [folder]',
  summary: 'start a workspace that holds two problems',
  options: {},
  examples: ['judge init', 'judge init my-judge'],
});
