import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { KB } from '../model/units.ts';

// The same margins as in supervisor/c/watch.c.
const FULL_DISK_BYTES = 256 * KB;
const FULL_DISK_FILES = 16;

/** The temporary folder had no room, so a program's writes may have failed through no fault of its own. */
export class FullDisk extends Error {
  constructor() {
    super(`The disk that holds ${tmpdir()} is full. Free some space, or set TMPDIR.`);
  }
}

/** Some file systems have no count of blocks or of files, and give 0. */
export function isDiskFull(path: string): boolean {
  const { blocks, bavail, bsize, files, ffree } = statfsSync(path);
  return (blocks > 0 && bavail * bsize < FULL_DISK_BYTES) || (files > 0 && ffree < FULL_DISK_FILES);
}
