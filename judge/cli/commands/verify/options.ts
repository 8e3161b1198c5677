import { defineCommand, type FlagsOf } from '../../command.ts';
import { RUNNER_OPTIONS } from '../../shared-options.ts';

export const verifyCommand = defineCommand({
  usage: 'verify [ids...]',
  summary: 'look for mistakes in problems: in their cases, programs, solutions and time limits',
  options: {
    '--mutants': { help: 'also look for small changes to the reference that are wrong, but pass every case' },
    '--time <time>': { help: 'spend at most this long on the mutants of each problem (default: 60s)' },
    '--save': { help: "add each input that shows a mutant to be wrong to the problem's cases" },
    '--json': { help: 'print the findings as JSON' },
    ...RUNNER_OPTIONS,
  },
  examples: ['judge verify', 'judge verify 9663 --no-cache', 'judge verify 1799 --mutants --save'],
});

export type VerifyFlags = FlagsOf<typeof verifyCommand.options>;
