import type { Runner, RunnerKind } from '../runner.ts';
import { createScratch, resetScratch } from '../scratch.ts';
import type { LaunchContext } from './launch.ts';
import type { Watchdog } from './watchdog.ts';

/** Opens the portable runner, which needs only `sh`, samples usage and confines nothing. Its first job loads execa. */
export function openPortable(temporary: string): RunnerKind {
  let watchdog: Promise<Watchdog> | undefined;
  const prepare = async (scratch: string): Promise<LaunchContext> => {
    resetScratch(scratch);
    watchdog ??= import('./watchdog.ts').then(({ createWatchdog }) => createWatchdog());
    return { scratch, watchdog: await watchdog };
  };
  return {
    name: 'portable',
    revision: '2',
    isolation: [],
    approximate: true,
    create: () => createRunner(createScratch(temporary), prepare),
    close: async () => (await watchdog)?.close(),
  };
}

function createRunner(scratch: string, prepare: (scratch: string) => Promise<LaunchContext>): Runner {
  return {
    scratch,
    async run(job, signal) {
      const { runOnFiles } = await import('./launch.ts');
      return runOnFiles(job, await prepare(scratch), signal);
    },
    async runInteraction(a, b, signal) {
      const { runInteraction } = await import('./interaction.ts');
      return runInteraction([a, b], await prepare(scratch), signal);
    },
    close: async () => {},
  };
}
