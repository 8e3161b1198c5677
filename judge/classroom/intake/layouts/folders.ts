import { isNamedAsSource, isOtherArchive, isZipOrTar, stemOf } from '../../../discovery/file-names.ts';
import { isEntryName } from '../../../discovery/source-tree.ts';
import { type LayoutContext, type OwnedItem, type SplitItem, topsOf } from './layout.ts';

const PROJECT_PART = /^(src|source|libs?|include|tests?|docs?|bin|dist|build|out|target|utils?|helpers?|solutions?)$/i;

/** Treats each folder, archive or source file at the top as one student. */
export function assignByFolder(splitItems: readonly SplitItem[], context: LayoutContext): OwnedItem[] {
  return splitItems
    .filter((one) => canBeStudent(one, context))
    .map((one) => {
      const { item, top, rest } = one;
      if (isFolder(one)) return { item, student: { id: top }, origin: top, name: rest };
      return { item, student: { id: stemOf(top) }, origin: top, name: top, hint: '' };
    });
}

export function canBeStudent(one: SplitItem, { kinds }: LayoutContext): boolean {
  const { item, top } = one;
  if (isFolder(one)) return true;
  return item.type !== 'clutter' && (isZipOrTar(top) || isOtherArchive(top) || isNamedAsSource(top, kinds));
}

/** True if the items look like the parts of one student's project, and not like several students. */
export function isOneProject(splitItems: readonly SplitItem[], context: LayoutContext): boolean {
  const owners = splitItems.filter((one) => canBeStudent(one, context));
  const tops = topsOf(owners);
  const parts = tops.filter(
    (top) => PROJECT_PART.test(stemOf(top)) || isEntryName(top) || context.problemsIn(top)?.length,
  );
  return parts.length * 2 >= tops.length || (tops.length < 10 && owners.some(({ top }) => isEntryName(top)));
}

/** A link or an unreadable item counts as a folder if its name has no extension. */
function isFolder({ item, top, rest }: SplitItem): boolean {
  return rest !== '' || item.type === 'folder' || (item.fault !== undefined && !/\.[a-z]\w*$/i.test(top));
}
