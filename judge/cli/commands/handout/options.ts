import { LANGS } from '../../../reporters/shared/view.ts';
import { defineCommand, type FlagsOf } from '../../command.ts';
import { RUNNER_OPTIONS } from '../../shared-options.ts';

export const handoutCommand = defineCommand({
  usage: 'handout <ids...>',
  summary: 'write what students get: a page for each problem, starter files and the samples',
  options: {
    '--out <dir>': { help: 'the folder to write', default: 'handout' },
    '--lang <code>': { help: "the language of the pages (default: the locale's)", choices: LANGS },
    ...RUNNER_OPTIONS,
  },
  examples: ['judge handout 9663 1799 --out hw1', 'judge handout hw1.yaml --out hw1 --lang ko'],
});

export type HandoutFlags = FlagsOf<typeof handoutCommand.options>;
