import { accessSync, constants, existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { writeAtomically } from '../../files/write.ts';
import { MessageError } from '../../messages/error.ts';
import { SAVING } from '../../messages/saving.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { NamedFile } from '../course-files.ts';

/** Replaces a teacher's file, whole and flushed to the disk, unless it no longer holds the `old` bytes. */
export function saveFile({ path, shownAs: file }: NamedFile, old: Buffer, bytes: Buffer): void {
  // A spreadsheet that has the file open would save its own copy over the change.
  const lock = [`~$${basename(path)}`, `.~lock.${basename(path)}#`].find((one) => existsSync(join(dirname(path), one)));
  if (lock) throw new MessageError(SAVING.locked({ file, lock }));
  if (!readFileSync(path).equals(old)) throw new MessageError(SAVING.fileChanged({ file }));
  try {
    accessSync(path, constants.W_OK);
    writeAtomically(path, bytes, { fsync: true });
  } catch (error) {
    throw new MessageError(SAVING.unwritable({ file, cause: messageOf(error) }));
  }
}
