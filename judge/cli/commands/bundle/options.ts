import { defineCommand, type FlagsOf } from '../../command.ts';

export const bundleCommand = defineCommand({
  usage: 'bundle <file>',
  summary: 'write a solution and its libraries as one file to submit',
  options: {},
  examples: ['judge bundle solutions/9663/bitmask.ts --out Main.js'],
});

export type BundleFlags = FlagsOf<typeof bundleCommand.options>;
