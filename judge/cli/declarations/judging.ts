import { type Command, Option } from 'commander';
import { outputOptions, queueOption, repeatable, runnerOptions, shardOption } from '../flags.ts';
import { declare } from './declare.ts';

export function declareJudging(program: Command): void {
  declare(program, {
    usage: 'run [paths...]',
    summary: 'judge solutions (default: all under solutions/)',
    options: [
      new Option('-p, --problem <id>', 'only this problem; may be repeated').argParser(repeatable),
      new Option('--case <name>', 'only this case; may be repeated').argParser(repeatable),
      new Option('--all-cases', 'also run the cases that can no longer change a score'),
      new Option('-w, --watch', 'judge again what each save affects'),
      shardOption('solutions').conflicts('watch'),
      new Option('--require-isolation', 'refuse to run where solutions cannot be confined'),
      ...runnerOptions(),
      queueOption(),
      ...outputOptions(),
    ],
    examples: ['judge run', 'judge run solutions/9663/bitmask.ts --case n8', 'judge run ~/baekjoon'],
    load: async () => (await import('../commands/run.ts')).run,
  });
}
