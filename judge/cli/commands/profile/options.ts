import { defineCommand, type FlagsOf } from '../../command.ts';
import { RUNNER_OPTIONS } from '../../shared-options.ts';

// The cases run one at a time, so that they do not disturb each other's times, and always without the cache.
const { '-j, --jobs <n>': _jobs, '--no-cache': _cache, ...ONE_JOB_OPTIONS } = RUNNER_OPTIONS;

export const profileCommand = defineCommand({
  usage: 'profile <file>',
  summary: 'show where a solution spends its time, and how the time grows',
  options: {
    '-p, --problem <id>': { help: "the solution's problem, where its path does not say" },
    '--case <name>': { help: 'the case whose lines are timed (default: the one that times out, or the slowest)' },
    '--json': { help: 'print the measurements as JSON, and nothing else, on stdout' },
    ...ONE_JOB_OPTIONS,
  },
  examples: ['judge profile solutions/9663/array-list.ts', 'judge profile mine.ts --problem 9663 --case n12'],
});

export type ProfileFlags = FlagsOf<typeof profileCommand.options>;
