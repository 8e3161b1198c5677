import { accessSync, constants, existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { writeAtomically } from '../../files/write.ts';
import { InputError, messageOf } from '../../model/diagnostic.ts';
import type { NamedFile } from '../course-files.ts';

/** Replaces a teacher's file, whole and flushed to the disk, unless it no longer holds the `old` bytes. */
export function saveFile({ path, shownAs }: NamedFile, old: Buffer, bytes: Buffer): void {
  const refuse = (message: string): InputError => new InputError({ file: shownAs, message });
  // A spreadsheet that has the file open would save its own copy over the change.
  const lock = [`~$${basename(path)}`, `.~lock.${basename(path)}#`].find((one) => existsSync(join(dirname(path), one)));
  if (lock)
    throw refuse(`It is open in a spreadsheet. Close it there, and save again. If it is closed, delete ${lock}.`);
  if (!readFileSync(path).equals(old)) throw refuse('Another program has just changed it. Save again.');
  try {
    accessSync(path, constants.W_OK);
    writeAtomically(path, bytes, { fsync: true });
  } catch (error) {
    throw refuse(`It cannot be saved. If it is open in Excel, close it there, and save again. ${messageOf(error)}`);
  }
}
