import type { Runner, RunnerKind } from '../runner.ts';
import { createScratch, resetScratch } from '../scratch.ts';
import type { Place } from './launch.ts';
import type { Watchdog } from './watchdog.ts';

/** Needs only `sh`. It samples what the supervisor measures, and confines nothing. execa loads with the first job. */
export function openPortable(temporary: string): RunnerKind {
  let watchdog: Promise<Watchdog> | undefined;
  const prepare = async (scratch: string): Promise<Place> => {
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

function createRunner(scratch: string, prepare: (scratch: string) => Promise<Place>): Runner {
  return {
    scratch,
    async run(job, signal) {
      const { runOnFiles } = await import('./launch.ts');
      return runOnFiles(job, await prepare(scratch), signal);
    },
    async runJoined(a, b, signal) {
      const { converse } = await import('./interaction.ts');
      return converse([a, b], await prepare(scratch), signal);
    },
    close: async () => {},
  };
}
