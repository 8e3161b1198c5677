import { hasExtension, itemsIn, peekAt } from '../../discovery/source-tree.ts';
import type { Search } from './search.ts';

/**
 * Whether a folder holds only files of problems that the search is not for, so that none of them need be read.
 * `idsOf` gives the problems that a source's path names, and undefined for any other file.
 */
export function isForOthers(
  { onlyIds = [] }: Search,
  folder: string,
  idsOf: (path: string) => readonly string[] | undefined,
): boolean {
  // A program in a Java package may make a class in another folder its helper.
  const isInPackage = (path: string): boolean => hasExtension(path, ['.java']) && /\bpackage\s/.test(peekAt(path));
  const isOthers = (path: string): boolean => {
    const ids = idsOf(path);
    return !ids || (ids.length > 0 && !ids.some((id) => onlyIds.includes(id)) && !isInPackage(path));
  };
  try {
    const items = onlyIds.length > 0 ? itemsIn(folder) : [];
    return items.some(({ path }) => idsOf(path)) && items.every(({ path, isFolder }) => !isFolder && isOthers(path));
  } catch {
    return false;
  }
}
