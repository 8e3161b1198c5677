import { defineCommand } from '../../command.ts';
import { problemOptions } from '../../shared-options.ts';

export const newCommand = defineCommand({
  usage: 'new <id>',
  summary: 'start a problem from a commented skeleton',
  options: problemOptions(),
  examples: ['judge new two-sum', 'judge new 1000 --time 1s --memory 128MB'],
});
