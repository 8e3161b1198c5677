import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { removeTree } from '../files/temporary.ts';
import { MB } from '../model/units.ts';
import type { RunnerJob } from './runner.ts';

export const SCRATCH_BYTES = 64 * MB;
const OWN_FOLDER_BYTES = 1024 * MB;

export function createScratch(parent: string): string {
  return mkdtempSync(join(parent, 'scratch-'));
}

/** Empties the scratch folder. This is needed where the supervisor cannot mount a fresh one. */
export function resetScratch(path: string): void {
  removeTree(path);
  mkdirSync(path);
  // Solutions written for online judges open a relative dev/stdin.
  symlinkSync('/dev', join(path, 'dev'));
}

export function folderLimitBytes(job: RunnerJob): number {
  return job.folder === undefined ? SCRATCH_BYTES : (job.folderBytes ?? OWN_FOLDER_BYTES);
}
