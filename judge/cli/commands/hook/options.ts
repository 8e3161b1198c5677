import { defineCommand, type FlagsOf } from '../../command.ts';
import { SLOWDOWN_OPTION } from '../check/options.ts';

export const hookGroup = {
  usage: 'hook',
  summary: "run `check` from git's pre-push hook",
  examples: ['judge hook install', 'judge hook uninstall'],
};

export const installCommand = defineCommand({
  usage: 'install',
  summary: 'check the commits of every push from this clone',
  options: SLOWDOWN_OPTION,
  examples: ['judge hook install', 'judge hook install --max-slowdown 2'],
});

export type InstallFlags = FlagsOf<typeof installCommand.options>;

export const uninstallCommand = defineCommand({
  usage: 'uninstall',
  summary: 'remove what `install` added, and nothing else',
  options: {},
  examples: ['judge hook uninstall'],
});

export const pushCommand = defineCommand({
  usage: 'run [remote] [url]',
  summary: 'what the hook runs: check the refs that git lists on stdin',
  options: SLOWDOWN_OPTION,
  examples: ['judge hook run "$@"'],
});
