import { statfsSync } from 'node:fs';

/** A file system that reports no size counts as having room. */
export function hasFreeSpace(folder: string, neededBytes: number): boolean {
  const { blocks, bavail, bsize } = statfsSync(folder);
  return blocks === 0 || bavail * bsize >= neededBytes;
}
