import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { keyOf } from '../files/hash.ts';
import type { Assignment } from '../model/class/class.ts';
import { type AssignmentRecord, defaultFolderName, readRecord } from './out-folder.ts';

export type AssignmentName = Pick<Assignment, 'title' | 'input' | 'problems'>;
/** Short hashes of an assignment's title, its download and each problem. A spreadsheet cannot garble them. */
export type Identity = readonly string[];

export interface GradedFolder {
  readonly path: string;
  readonly record: AssignmentRecord;
}

export function identityOf({ title = '', input, problems }: AssignmentName): Identity {
  const download = join(dirname(input), defaultFolderName(input, []));
  return [title, download, ...problems.toSorted()].map((part) => keyOf(part.normalize()).slice(0, 4));
}

/** A regrade may change the title, the download's name or some of the problems, but only one of the three. */
export function isSameAssignment(one: Identity, other: Identity): boolean {
  const [ours = [], theirs = []] = [one, other].map((identity) => identity.slice(2));
  const changes = [one[0] !== other[0], one[1] !== other[1], ours.join() !== theirs.join()];
  return ours.some((problem) => theirs.includes(problem)) && changes.filter(Boolean).length < 2;
}

/** Lists the output folders that lie directly in one of these folders. */
export function gradedFoldersIn(...parents: string[]): GradedFolder[] {
  return [...new Set(parents)].flatMap((parent) =>
    listNames(parent).flatMap((name) => {
      const path = join(parent, name);
      const record = readRecord(path);
      return record ? { path, record } : [];
    }),
  );
}

/** A folder that cannot be listed holds no record that could be read. */
function listNames(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
