import { type Command, InvalidArgumentError, Option } from 'commander';
import { outputOptions, runnerOptions } from '../flags.ts';
import { declare, declareGroup } from './declare.ts';

export function declareRegression(program: Command): void {
  declare(program, {
    usage: 'check [paths...]',
    summary: 'the gate before a push: judge what changed, and fail on what got worse',
    options: [
      new Option('--rev <rev>', 'the commit to judge (default: the working tree)'),
      new Option('--base <rev>', 'the commit to compare with (default: the merge base with the upstream)'),
      new Option('--no-base', 'compare with nothing: every solution must meet its expectation'),
      slowdownOption(),
      ...runnerOptions(),
      ...outputOptions('none are written, unless --format is given'),
    ],
    examples: ['judge check', 'judge check --base HEAD~1', 'judge check --rev topic --base main --max-slowdown 2'],
    load: async () => (await import('../commands/check.ts')).check,
  });
  const hook = declareGroup(program, {
    usage: 'hook',
    summary: "run `check` from git's pre-push hook",
    examples: ['judge hook install', 'judge hook uninstall'],
  });
  declare(hook, {
    usage: 'install',
    summary: 'check the commits of every push from this clone',
    options: [slowdownOption()],
    examples: ['judge hook install', 'judge hook install --max-slowdown 2'],
    load: async () => (await import('../commands/hook.ts')).install,
  });
  declare(hook, {
    usage: 'uninstall',
    summary: 'remove what `install` added, and nothing else',
    examples: ['judge hook uninstall'],
    load: async () => (await import('../commands/hook.ts')).uninstall,
  });
  declare(hook, {
    usage: 'run [remote] [url]',
    summary: 'what the hook runs: check the refs that git lists on stdin',
    options: [slowdownOption()],
    examples: ['judge hook run "$@"'],
    load: async () => (await import('../commands/check.ts')).checkPush,
  });
}

function slowdownOption(): Option {
  const option = new Option('--max-slowdown <x>', 'fail if a case takes over x times as long, such as 2 or 50%');
  return option.argParser((text) => {
    const [, number, unit] = /^(\d*\.?\d+) ?([x×%]?)$/i.exec(text) ?? [];
    const factor = unit === '%' ? 1 + Number(number) / 100 : Number(number);
    if (factor >= 1) return factor;
    throw new InvalidArgumentError('Give a factor of 1 or more, such as 2, or a share of extra time, such as 50%.');
  });
}
