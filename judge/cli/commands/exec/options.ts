import { defineCommand, type FlagsOf } from '../../command.ts';
import { RUNNER_OPTIONS } from '../../shared-options.ts';

export const execCommand = defineCommand({
  usage: 'exec <file>',
  summary: 'run one file on typed input or on one case, and show all that it prints',
  options: {
    '--case <name>': { help: 'run this case instead of reading stdin, and check the output' },
    '--debug': { help: "stop at the first line in the language's debugger, with no isolation and no time limit" },
    '-p, --problem <id>': { help: "the file's problem, where its path does not say" },
    ...RUNNER_OPTIONS,
  },
  examples: ['judge exec a.ts < input.txt', 'judge exec solutions/9663/bitmask.ts --case n8'],
});

export type ExecFlags = FlagsOf<typeof execCommand.options>;
