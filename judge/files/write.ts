import { accessSync, constants, mkdirSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../model/fault.ts';

/** A reader sees the old file or the new one, never a part. */
export function writeWhole(path: string, data: string | Buffer): void {
  writeFileAtomic.sync(path, data, { fsync: false });
}

/** Call before the work starts, so that none is wasted on a folder that cannot take its results. */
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
