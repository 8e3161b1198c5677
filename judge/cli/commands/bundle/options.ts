import { defineCommand, type FlagsOf } from '../../command.ts';
import { RUNNER_OPTIONS } from '../../shared-options.ts';

export const bundleCommand = defineCommand({
  usage: 'bundle <file>',
  summary: 'write a solution and its libraries as one file to submit',
  options: {
    '--out <file>': { help: 'where the bundle goes (default: stdout)' },
    '--force': { help: 'replace an edited or unrelated file, and keep it as FILE.kept' },
    '-p, --problem <id>': { help: "the file's problem, where its path does not say" },
    ...RUNNER_OPTIONS,
  },
  examples: ['judge bundle solutions/9663/bitmask.ts --out Main.js'],
});

export type BundleFlags = FlagsOf<typeof bundleCommand.options>;
