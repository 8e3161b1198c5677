import { InvalidArgumentError } from 'commander';
import { defineCommand, type FlagsOf } from '../../command.ts';
import { outputOptions, RUNNER_OPTIONS } from '../../shared-options.ts';

export const SLOWDOWN_OPTION = {
  '--max-slowdown <x>': { help: 'fail if a case takes over x times as long, such as 2 or 50%', parse: parseSlowdown },
} as const;

export const checkCommand = defineCommand({
  usage: 'check [paths...]',
  summary: 'judge what changed before a push, and fail if something got worse',
  options: {
    '--rev <rev>': { help: 'the commit to judge (default: the working tree)' },
    '--base <rev>': { help: 'the commit to compare with (default: the merge base with the upstream)' },
    '--no-base': { help: 'compare with nothing: every solution must meet its expectation' },
    ...SLOWDOWN_OPTION,
    ...RUNNER_OPTIONS,
    ...outputOptions('none are written, unless --format is given'),
  },
  examples: ['judge check', 'judge check --base HEAD~1', 'judge check --rev topic --base main --max-slowdown 2'],
});

/** `isPush` is not an option: `judge hook run` sets it. */
export type CheckFlags = FlagsOf<typeof checkCommand.options> & { readonly isPush?: boolean };

function parseSlowdown(text: string): number {
  const [, number, unit] = /^(\d*\.?\d+) ?([x×%]?)$/i.exec(text) ?? [];
  const factor = unit === '%' ? 1 + Number(number) / 100 : Number(number);
  if (factor >= 1) return factor;
  throw new InvalidArgumentError('Give a factor of 1 or more, such as 2, or a share of extra time, such as 50%.');
}
