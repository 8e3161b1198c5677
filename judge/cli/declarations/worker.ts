import { type Command, Option } from 'commander';
import { allowUnconfinedOption, runnerOptions } from '../flags.ts';
import { declare } from './declare.ts';

export function declareWorker(program: Command): void {
  declare(program, {
    usage: 'worker',
    summary: 'take the jobs of `run --queue` and `grade --queue`',
    options: [
      new Option('--queue <url>', 'the Redis server; its password may be in JUDGE_QUEUE_PASSWORD'),
      new Option('--name <name>', "what reports call this machine (default: the host's name)"),
      allowUnconfinedOption(),
      ...runnerOptions().filter(({ long }) => long !== '--time-scale' && long !== '--no-cache'),
    ],
    examples: ['judge worker --queue redis://localhost:6379 --jobs 4'],
    load: async () => (await import('../commands/worker.ts')).worker,
  });
}
