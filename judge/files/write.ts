import { accessSync, constants, lstatSync, mkdirSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../model/diagnostic.ts';

/** Writes a file so that a reader sees the whole old file or the whole new one, never a part. */
export function writeAtomically(path: string, data: string | Buffer, { fsync = false } = {}): void {
  try {
    writeFileAtomic.sync(path, data, { fsync });
  } catch (error) {
    // The system's message names no file, or only the temporary one.
    if (error instanceof Error) error.message = `${path} could not be written, and is as it was (${error.message}).`;
    throw error;
  }
}

/** Whether anything exists at `path`. A broken link counts too. */
export function isTaken(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

/** Creates an output folder. Call it before the work starts, so that an unwritable folder wastes no work. */
export function prepareFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
    accessSync(path, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EEXIST' || code === 'ENOTDIR' ? 'is not a folder' : `cannot be written to (${code})`;
    throw new InputError(`${path} ${cause}. Name another folder with --out.`);
  }
}
