import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { keyOf } from './hash.ts';
import { resolveLinks } from './paths.ts';
import { readOptional } from './text.ts';
import { userCachePath } from './user-cache.ts';
import { writeAtomically } from './write.ts';

const RECORDS = 'written';

export interface WrittenFile {
  /** The path within the folder, with `/` between its parts. */
  readonly path: string;
  readonly hash: string;
  readonly redacted?: true;
}

/** The place for the record of a folder that must hold no extra file, such as a package that other tools check. */
export function recordElsewhere(folder: string): string {
  return join(userCachePath(RECORDS), `${keyOf(resolveLinks(folder))}.json`);
}

/** A damaged record counts as empty, so that no file is taken for the judge's own. */
export function readRecord(record: string): WrittenFile[] {
  try {
    const { files } = JSON.parse(readOptional(record) ?? '');
    return files.every(isWrittenFile) ? files : [];
  } catch {
    return [];
  }
}

export function writeRecord(record: string, files: readonly WrittenFile[]): void {
  try {
    mkdirSync(dirname(record), { recursive: true });
    // Writing through a link would change a file outside the folder.
    if (lstatSync(record, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(record);
    writeAtomically(record, `${JSON.stringify({ files }, null, 2)}\n`);
  } catch (error) {
    // The user's cache may be read-only. Without a record, the next run keeps the files that it replaces.
    if (dirname(record) !== userCachePath(RECORDS)) throw error;
  }
}

function isWrittenFile({ path, hash }: WrittenFile): boolean {
  return typeof hash === 'string' && path.split('/').every((part) => !['', '.', '..'].includes(part));
}
