import { closeSync, openSync } from 'node:fs';
import type { Measurement } from '../../model/execution.ts';
import type { Runner, RunnerJob, RunnerKind } from '../runner.ts';
import { createScratch, resetScratch } from '../scratch.ts';
import { converse } from './conversation.ts';
import { launch, type Place } from './launch.ts';
import { createWatchdog } from './watchdog.ts';

/** Needs only `sh`. It samples what the supervisor measures, and confines nothing. */
export function openPortable(temporary: string): RunnerKind {
  const watchdog = createWatchdog();
  return {
    name: 'portable',
    revision: '1',
    isolation: [],
    approximate: true,
    create: () => createRunner({ scratch: createScratch(temporary), watchdog }),
    close: () => watchdog.close(),
  };
}

function createRunner(place: Place): Runner {
  return {
    scratch: place.scratch,
    run(job, signal) {
      resetScratch(place.scratch);
      return runOnFiles(job, place, signal);
    },
    runJoined(a, b, signal) {
      resetScratch(place.scratch);
      return converse([a, b], place, signal);
    },
    close: async () => {},
  };
}

async function runOnFiles(job: RunnerJob, place: Place, signal: AbortSignal): Promise<Measurement> {
  const stdin = openSync(job.stdio.stdin, 'r');
  const stdout = openSync(job.stdio.stdout, 'a');
  try {
    return await launch(job, { ...place, stdin, stdout }, signal).ended;
  } finally {
    closeSync(stdin);
    closeSync(stdout);
  }
}
