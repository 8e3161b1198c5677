import { hasExtension, itemsIn, peekAt } from '../../discovery/source-tree.ts';
import type { Search } from './search.ts';

/**
 * Whether a folder holds only files of problems that the search is not for, so that none of them need be read.
 * `idsOf` gives the problems that a source's path names, and undefined for any other file.
 */
export function isForOthers(
  { onlyIds = [], givenOf }: Search,
  folder: string,
  idsOf: (path: string) => readonly string[] | undefined,
): boolean {
  // A program in a Java package may make a class in another folder its helper.
  const isInPackage = (path: string): boolean => hasExtension(path, ['.java']) && /\bpackage\s/.test(peekAt(path));
  const isOthers = (path: string): boolean => {
    const ids = idsOf(path);
    return !ids || (ids.length > 0 && !ids.some((id) => onlyIds.includes(id)));
  };
  // Only a path with its digits names a numbered problem, and that is quicker to see than what the path does name.
  const lacksNumber = (path: string): boolean =>
    onlyIds.every((id) => /^[1-9]\d*$/.test(id) && !givenOf?.(id)?.isCalled && !path.normalize('NFKC').includes(id));
  try {
    const items = onlyIds.length > 0 ? itemsIn(folder) : [];
    if (items.length === 0 || items.some(({ path, isFolder }) => isFolder || isInPackage(path))) return false;
    return items.every(({ path }) => lacksNumber(path)) || items.every(({ path }) => isOthers(path));
  } catch {
    return false;
  }
}
