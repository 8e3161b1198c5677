import { closeSync, constants, openSync, readSync } from 'node:fs';
import { KB } from '../model/units.ts';

const buffer = Buffer.allocUnsafe(16 * KB);

/**
 * Reads a small file with the fewest system calls, for a search of thousands. The bytes last until the next call. It
 * returns undefined for a link and for anything that is large, unreadable or no file, which the caller reads with care.
 */
export function readSmallFile(path: string): Buffer | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    // A pipe has no positions, so reading at one fails and takes nothing from it.
    const length = readSync(file, buffer, 0, buffer.length, 0);
    return length < buffer.length ? buffer.subarray(0, length) : undefined;
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
