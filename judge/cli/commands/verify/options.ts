import { defineCommand, type FlagsOf } from '../../command.ts';
import { RUNNER_OPTIONS } from '../../shared-options.ts';

export const verifyCommand = defineCommand({
  usage: 'verify [ids...]',
  summary: 'look for mistakes in problems: in their cases, programs, solutions and time limits',
  options: { '--json': { help: 'print the findings as JSON' }, ...RUNNER_OPTIONS },
  examples: ['judge verify', 'judge verify 9663 --no-cache'],
});

export type VerifyFlags = FlagsOf<typeof verifyCommand.options>;
