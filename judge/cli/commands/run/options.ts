import { defineCommand, type FlagsOf } from '../../command.ts';
import { outputOptions, QUEUE_OPTION, RUNNER_OPTIONS, repeatable, shardOption } from '../../shared-options.ts';

export const runCommand = defineCommand({
  usage: 'run [paths...]',
  summary: 'judge solutions, by path or by problem (default: all)',
  options: {
    '-p, --problem <id>': { help: 'only this problem; may be repeated', parse: repeatable },
    '--case <name>': { help: 'only this case; may be repeated', parse: repeatable },
    '--all-cases': { help: 'also run the cases that can no longer change a score' },
    '-w, --watch': { help: 'judge again what each save affects' },
    ...shardOption('solutions', 'watch'),
    '--require-isolation': { help: 'refuse to run where solutions cannot be confined' },
    '--allow-unconfined': { help: 'with --format gradescope, run even where solutions cannot be confined' },
    ...RUNNER_OPTIONS,
    ...QUEUE_OPTION,
    ...outputOptions(),
  },
  examples: ['judge run', 'judge run 9663', 'judge run solutions/9663/bitmask.ts --case n8', 'judge run ~/baekjoon'],
});

export type RunFlags = FlagsOf<typeof runCommand.options>;
