import { defineCommand, type FlagsOf } from '../../command.ts';
import { RUNNER_OPTIONS } from '../../shared-options.ts';

const OPTIONS = {
  '--out <dir>': { help: "the folder to write (default: the problem's id)" },
  '--force': { help: 'replace an earlier export in that folder' },
  ...RUNNER_OPTIONS,
} as const;

export const exportGroup = {
  usage: 'export',
  summary: 'write a problem in the format of another judge',
  examples: ['judge export kattis 9663 --out nqueen', 'judge export tests 9663 --out data'],
};

export const exportKattisCommand = defineCommand({
  usage: 'kattis <id>',
  summary: 'write a Kattis package, which DOMjudge reads too',
  options: {
    '--format-version <name>': {
      help: 'the version of the package format (default: legacy)',
      choices: ['legacy', '2025-09'],
    },
    ...OPTIONS,
  },
  examples: ['judge export kattis 9663 --out nqueen', 'judge export kattis 9663 --format-version 2025-09'],
});

export const exportTestsCommand = defineCommand({
  usage: 'tests <id>',
  summary: 'write the cases as .in and .out files',
  options: OPTIONS,
  examples: ['judge export tests 9663 --out data'],
});

export type KattisFlags = FlagsOf<typeof exportKattisCommand.options>;
export type ExportFlags = FlagsOf<typeof OPTIONS>;
