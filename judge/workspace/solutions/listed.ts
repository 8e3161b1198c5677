// Finds the solutions in the folders that judge.yaml lists under `solutions`.
import { basename, dirname, join } from 'node:path';
import { importedBy } from '../../discovery/imports.ts';
import { helperTestOf, reachOnDisk } from '../../discovery/nearby-files.ts';
import { matchPath } from '../../discovery/path-match.ts';
import { idsInPath } from '../../discovery/problem-id.ts';
import { kindOf, peekAt } from '../../discovery/source-tree.ts';
import { isWithin, realPathOf, relativePath } from '../../files/paths.ts';
import { solutionsInFolder, WORKSPACE_FOLDERS } from './any-folder.ts';
import { type FoundSolution, isWanted, type Search, skip } from './search.ts';

/** Returns the innermost listed folder that is, or holds, the path. */
export function listedFolderOf({ listedFolders = [] }: Search, path: string): string | undefined {
  return listedFolders.filter((folder) => isWithin(path, folder)).sort((a, b) => b.length - a.length)[0];
}

/** Returns the listed folders' solutions that lie within `named`, or the one that contains `named`. */
export function listedSolutions(search: Search, named: string): FoundSolution[] {
  const home = listedFolderOf(search, named);
  const folders = (search.listedFolders ?? []).filter((folder) => folder === home || isWithin(folder, named));
  return folders.flatMap((folder) => {
    // Only the path decides here. Otherwise one wanted problem would take every helper file for its solution.
    const inner: Search = { ...search, wantedIds: [], onlyIds: search.wantedIds, skipped: new Map() };
    const all = solutionsInFolder(inner, folder, named).map(createLister(search, folder));
    for (const [reason, paths] of inner.skipped) {
      if (reason === 'unmatched' || (search.wantedIds.length > 0 && reason === 'noProblem')) continue;
      const matters = (path: string): boolean =>
        reason !== 'unknownLanguage' ||
        search.wantedIds.length === 0 ||
        (matchPath(search, dirname(folder), path)?.ids.some((id) => isWanted(search, id)) ?? false);
      for (const path of paths) if (isWithin(path, named) && matters(path)) skip(search, reason, path);
    }
    const found = withoutHelpers(
      search,
      all.filter(({ problem }) => isWanted(search, problem)),
    );
    const within = found.filter(({ location }) => isWithin(location.path, named));
    return within.length > 0 ? within : found.filter((one) => hasPart(search, one, named));
  });
}

/** A program that merely lies in a solution's folder is no part of it, so naming it must not judge the other. */
function hasPart({ kinds }: Search, { location: { path, entry } }: FoundSolution, named: string): boolean {
  return isWithin(named, path) && (named === entry || !kindOf(named, kinds) || helperTestOf(entry)(named));
}

/** The lister gives a solution its names in `expect`, the libraries, and the files of its listed folder. */
export function createLister(search: Search, folder: string): (solution: FoundSolution) => FoundSolution {
  const { root, solutionsFolder, listedFolders = [] } = search;
  const libraries = search.libraries.filter((library) => !listedFolders.includes(library));
  const closed = WORKSPACE_FOLDERS.map((name) => join(root, name)).filter((one) => !isWithin(folder, one));
  const surroundings = {
    libraries,
    addLibraries: undefined,
    bounds: [folder, ...libraries].flatMap((one) => realPathOf(one) ?? []),
    excludedFolders: [solutionsFolder, ...listedFolders],
    neighbours: { folder, closed: closed.flatMap((one) => realPathOf(one) ?? []) },
  };
  return ({ problem, path, location }) => {
    const names = [path, relativePath(root, location.entry)];
    return { problem, path, names, location: { ...location, ...surroundings } };
  };
}

/** In 1000/, a file that another one there imports is a helper, unless its own name says that it is a solution. */
function withoutHelpers({ problemIds }: Search, found: readonly FoundSolution[]): FoundSolution[] {
  const counts = new Map<string, number>();
  for (const { problem } of found) counts.set(problem, (counts.get(problem) ?? 0) + 1);
  const imported = new Set(
    found.flatMap(({ problem, location: { entry, kind, neighbours } }) => {
      if (counts.get(problem) === 1 || !neighbours) return [];
      const { files } = importedBy({ path: entry, text: peekAt(entry) }, kind, reachOnDisk(entry, kind, neighbours));
      return files.filter((path) => path !== entry).map((path) => `${problem}/${path}`);
    }),
  );
  return found.filter(
    ({ problem, location: { entry } }) =>
      !imported.has(`${problem}/${entry}`) || idsInPath(basename(entry), problemIds)?.includes(problem),
  );
}
