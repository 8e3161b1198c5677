import { basename, join } from 'node:path';
import { defines } from '../../discovery/folder-entry.ts';
import { idNamed } from '../../discovery/problem-id.ts';
import { kindOf, type TreeItem } from '../../discovery/source-tree.ts';
import { isWithin, realPathOf, relativePath, statOf } from '../../files/paths.ts';
import { asSolutionFile, functionEntryOf } from './folder-files.ts';
import { withJavaPackages } from './java-packages.ts';
import {
  asSourceFile,
  entriesAmong,
  type FoundSolution,
  isWanted,
  type Search,
  type SourceFile,
  searchedItems,
  skip,
} from './search.ts';

/** Returns the solutions under solutions/ that lie within `named`, or the one solution that contains `named`. */
export function ownSolutions(search: Search, named: string): FoundSolution[] {
  const items = foldersToSearch(search, named);
  const bounds = [search.solutionsFolder, ...search.libraries].flatMap((folder) => realPathOf(folder) ?? []);
  return items.flatMap((item) => {
    const { path, isFolder } = item;
    const problem = isFolder ? problemOfFolder(search, path) : undefined;
    if (problem !== undefined && isWanted(search, problem)) {
      const found = searchedItems(search, path)
        .flatMap((inner) => solutionsAt(search, inner, named, problem))
        .map((solution) => ownSolution(search, { problem, folder: path, bounds }, solution));
      return withJavaPackages(search, path, found);
    }
    if (named !== search.solutionsFolder && problem !== undefined) return skip(search, 'unwanted', named);
    const isListed = search.listedFolders?.some((folder) => folder !== search.root && isOnTheWay(item, folder));
    if (search.wantedIds.length > 0 || isListed) return [];
    if (isFolder && /^[\p{L}\p{N}_-]+$/u.test(basename(path))) search.missingIds?.set(path, basename(path));
    if (!isFolder) return asSourceFile(search, path).flatMap(() => skip(search, 'loose', path));
    const leadsToLibrary = search.libraries.some((library) => isWithin(library, path));
    return leadsToLibrary && searchedItems(search, path).length === 0 ? [] : skip(search, 'noSuchProblem', path);
  });
}

/** Lists solutions/ only if the path does not tell the folder, since it may hold thousands. */
function foldersToSearch(search: Search, named: string): TreeItem[] {
  const [name = ''] = relativePath(search.solutionsFolder, named).split('/');
  const path = join(search.solutionsFolder, name);
  const isPlain =
    problemOfFolder(search, path) === name && !search.libraries.includes(path) && statOf(path)?.isDirectory();
  if (isPlain) return [{ path, isFolder: true, isLink: false }];
  return searchedItems(search, search.solutionsFolder).filter((item) => isOnTheWay(item, named));
}

/** Whether the path is, or lies in, a `solutions/<id>/`. */
export function isInProblemFolder(search: Search, path: string): boolean {
  const [name = ''] = relativePath(search.solutionsFolder, path).split('/');
  return name !== '' && name !== '..' && problemOfFolder(search, join(search.solutionsFolder, name)) !== undefined;
}

type Located = SourceFile & { readonly path: string };

function solutionsAt(search: Search, item: TreeItem, named: string, problem: string): Located[] {
  const { path, isFolder, isLink } = item;
  if (!isOnTheWay(item, named)) return [];
  if (!isFolder) return asSolutionFile(search, path, problem).map((file) => ({ ...file, path }));
  const given = search.givenOf?.(problem);
  const called = functionEntryOf(search, path, given);
  if (called) return [{ ...called, path }];
  const items = searchedItems(search, path);
  const entries = entriesAmong(search, items);
  // A main.* is not the entry where other files define the function.
  const hasRivals =
    entries.length > 0 && items.some((one) => one.path !== entries[0]?.entry && defines(search.kinds, one.path, given));
  if (entries.length === 1 && !hasRivals) return entries.map((file) => ({ ...file, path }));
  // If the user named a source file in this folder, several entries are no longer ambiguous.
  const isSettled = named !== path && isWithin(named, path) && kindOf(named, search.kinds) !== undefined;
  if (entries.length > 1 && !isSettled) return skip(search, 'twoEntries', path);
  if (hasRivals && !isSettled) return skip(search, 'twoDefinitions', path);
  if (isLink && !isWithin(named, path)) return skip(search, 'linked', path);
  return items.flatMap((inner) => solutionsAt(search, inner, named, problem));
}

function ownSolution(
  search: Search,
  home: { problem: string; folder: string; bounds: readonly string[] },
  located: Located,
): FoundSolution {
  const { root, solutionsFolder, listedFolders = [], libraries } = search;
  return {
    problem: home.problem,
    path: relativePath(root, located.path),
    names: [located.path, located.entry].map((path) => relativePath(home.folder, path)),
    location: { ...located, libraries, bounds: home.bounds, excludedFolders: [solutionsFolder, ...listedFolders] },
  };
}

function problemOfFolder({ problemIds }: Search, folder: string): string | undefined {
  return idNamed(problemIds, basename(folder));
}

function isOnTheWay({ path }: TreeItem, named: string): boolean {
  return isWithin(path, named) || isWithin(named, path);
}
