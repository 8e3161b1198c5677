import { defineCommand, type FlagsOf } from '../../command.ts';
import { ALLOW_UNCONFINED_OPTION, RUNNER_OPTIONS } from '../../shared-options.ts';
import { gradeCommand } from '../grade/options.ts';

export const markCommand = defineCommand({
  usage: 'mark <assignment>',
  summary: 'give a class its marks, comments and notes in your browser',
  options: {
    '--no-open': { help: "only print the page's address" },
    ...ALLOW_UNCONFINED_OPTION,
    ...RUNNER_OPTIONS,
    '--out <dir>': gradeCommand.options['--out <dir>'],
    '--lang <code>': gradeCommand.options['--lang <code>'],
  },
  examples: ['judge mark hw1.yaml', 'judge mark hw1.yaml --no-open --lang ko'],
});

export type MarkFlags = FlagsOf<typeof markCommand.options>;
