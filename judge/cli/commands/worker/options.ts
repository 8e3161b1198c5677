import { defineCommand, type FlagsOf } from '../../command.ts';
import { ALLOW_UNCONFINED_OPTION, MACHINE_OPTIONS } from '../../shared-options.ts';

export const workerCommand = defineCommand({
  usage: 'worker',
  summary: 'take the jobs of `run --queue` and `grade --queue`',
  options: {
    '--queue <url>': { help: 'the Redis server; its password may be in JUDGE_QUEUE_PASSWORD' },
    '--name <name>': { help: "what reports call this machine (default: the host's name)" },
    ...ALLOW_UNCONFINED_OPTION,
    ...MACHINE_OPTIONS,
  },
  examples: ['judge worker --queue redis://localhost:6379 --jobs 4'],
});

export type WorkerFlags = FlagsOf<typeof workerCommand.options>;
