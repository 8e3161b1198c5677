// Blackboard and Brightspace keep each of a student's attempts. Only the last counts, unless the policy says otherwise.

import { uses } from '../../discovery/entry.ts';
import { FILE_REASONS } from '../../messages/files.ts';
import { groupBy } from '../../model/group-by.ts';
import { compareText } from '../../model/report/result.ts';
import type { OwnedItem } from './layouts/layout.ts';
import type { StudentFile } from './student-files.ts';

export interface HandIns {
  /** All of the student's files. Those of earlier hand-ins are ignored. */
  readonly files: readonly StudentFile[];
  /** The files of each earlier hand-in, as they would be if it were the last. The newest hand-in comes first. */
  readonly earlier: readonly (readonly StudentFile[])[];
}

/** Opens the earlier hand-ins among `files`. `read` opens the archives of one hand-in, and describes its files. */
export async function openEarlierHandIns(
  own: readonly OwnedItem[],
  files: readonly StudentFile[],
  read: (items: readonly OwnedItem[]) => Promise<StudentFile[]>,
): Promise<HandIns> {
  const byTime = groupBy(own, ({ earlierAt }) => earlierAt ?? '');
  byTime.delete('');
  const earlier: StudentFile[][] = [];
  const replaced: StudentFile[][] = [];
  for (const [, items] of [...byTime].sort(([a], [b]) => compareText(b, a))) {
    const opened = await read(items.map((item) => ({ ...item, ignored: undefined })));
    earlier.push(opened);
    replaced.unshift(opened.map((file) => ({ ...file, ignored: items[0]?.ignored })));
  }
  return { files: [...files.filter(({ earlierAt }) => !earlierAt), ...replaced.flat()], earlier };
}

/** Adds the other hand-ins' files to an earlier one's. They are ignored, except a file that it uses and lacks. */
export function withOtherHandIns(handIn: readonly StudentFile[], files: readonly StudentFile[]): StudentFile[] {
  const names = new Set(handIn.map(({ name }) => name));
  const isLacking = (file: StudentFile): boolean => !names.has(file.name) && handIn.some((user) => uses(user, file));
  const others = files.filter(({ earlierAt }) => earlierAt !== handIn[0]?.earlierAt);
  return [
    ...handIn,
    ...others.map((file) => (file.ignored || isLacking(file) ? file : { ...file, ignored: FILE_REASONS.notNeeded() })),
  ];
}

/** Returns the members of `files` that stand for the same items as `others`, in the order of `others`. */
export function sameItemsIn(files: readonly StudentFile[], others: readonly StudentFile[]): StudentFile[] {
  const byItem = new Map(files.map((file) => [file.item, file]));
  return others.flatMap(({ item }) => byItem.get(item) ?? []);
}
