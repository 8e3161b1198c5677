import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { defines } from '../../discovery/folder-entry.ts';
import { type GivenFiles, isHeader } from '../../discovery/given-files.ts';
import { helperTestOf } from '../../discovery/nearby-files.ts';
import { matchPath, type PathMatch } from '../../discovery/path-match.ts';
import { isEntryName, kindOf, peekAt, type TreeItem } from '../../discovery/source-tree.ts';
import { isWithin, realPathOf, relativePath } from '../../files/paths.ts';
import { memoize } from '../../model/memoize.ts';
import type { SourceKind } from '../../model/settings.ts';
import { problemsDefinedIn } from './defined-problems.ts';
import { asSolutionFile, functionEntryOf, variantsOf } from './folder-files.ts';
import { isInProblemFolder } from './in-workspace.ts';
import { withJavaPackages } from './java-packages.ts';
import { isForOthers } from './other-problems.ts';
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

/** This many parent folders may name a file's problem. Two are enough for `BOJ#9663/src/Main.java`. */
const NEAR_PARENTS = 2;
export const WORKSPACE_FOLDERS = ['problems', 'testcases', 'solutions', 'reports'];
/** Beside a src/, these folders hold what a compiler made of it. */
const OUTPUT_FOLDERS = ['dist', 'build', 'out', 'target'];

/** Finds the solutions in any folder, as far as they are on the way to `named`. Each one's path decides its problem. */
export function solutionsInFolder(search: Search, top: string, named = top): FoundSolution[] {
  // A number in the named folder's own name, as in class-2026, counts only if it is an id or an id's contest.
  const namesProblem = (path: string): boolean => {
    const match = matchPath(search, dirname(top), path);
    if (match?.missingId === undefined) return match !== undefined;
    return /^[a-z]*\d+$/i.test(basename(top)) && /\D/.test(match.missingId);
  };
  const isProblemFolder = top !== search.root && namesProblem(join(top, '_'));
  const matchOf = memoize(
    (path: string): PathMatch | undefined =>
      matchPath(search, top, path) ??
      (top !== search.root && namesProblem(path) ? matchPath(search, dirname(top), path) : undefined),
  );
  // The search follows no link to a folder.
  const realTop = realPathOf(top) ?? top;
  const take = (path: string, file: SourceFile, otherwise = search.wantedIds): FoundSolution[] => {
    const match = matchOf(file.entry);
    if (!match || match.isContested) search.contested?.add(path);
    const [problem, other] = match?.ids ?? (otherwise.length === 1 ? otherwise : problemsDefinedIn(search, file.entry));
    if (problem === undefined || other !== undefined) return skipUnmatched(search, path, match);
    const bound = realTop + path.slice(top.length);
    return isWanted(search, problem) ? [solutionAt(search, problem, { ...file, path, bound })] : [];
  };
  const takeFolder = (folder: string, main: SourceFile, otherwise?: readonly string[]): FoundSolution[] => {
    const variants = variantsOf(search, main);
    const neighbours = { folder, closed: [] };
    return [
      ...take(
        folder,
        { ...main, ...(variants.length > 0 && { variants: variants.map(({ entry }) => entry) }) },
        otherwise,
      ),
      ...variants.flatMap((file) => take(file.entry, { ...file, neighbours }, otherwise)),
    ];
  };
  const mayBeSource = (path: string): boolean => kindOf(path, search.kinds) !== undefined || isHeader(path);
  const visit = (folder: string): FoundSolution[] => {
    if (isForOthers(search, folder, (path) => (mayBeSource(path) ? (matchOf(path)?.ids ?? []) : undefined))) return [];
    const items = itemsToSearch(search, folder, named);
    const mayBeSolution =
      !isWithin(search.root, folder) &&
      !search.groups?.has(folder) &&
      (isProblemFolder || !search.listedFolders?.includes(folder));
    const idsOf = (path: string): readonly string[] =>
      matchOf(path)?.ids ?? (search.wantedIds.length === 1 ? search.wantedIds : problemsDefinedIn(search, path));
    const givenAt = (path: string): GivenFiles | undefined => search.givenOf?.(idsOf(path)[0] ?? '');
    const files = items.filter(({ path, isFolder }) => !isFolder && mayBeSource(path));
    // Finding definitions is slow, and they matter only where several files may make one solution.
    const hasParts = files.length > 1 || items.some(({ path, isFolder }) => isFolder || isEntryName(path));
    const defining =
      mayBeSolution && hasParts ? files.filter(({ path }) => defines(search.kinds, path, givenAt(path))) : [];
    const [id, otherId] = new Set(defining.flatMap(({ path }) => idsOf(path)));
    if (id !== undefined && otherId === undefined && mayBeSolution) {
      const called = functionEntryOf(search, folder, search.givenOf?.(id));
      if (called) return take(folder, called, [id]);
    }
    const [main, secondMain] = entriesAmong(search, items);
    const hasRivals = defining.some(({ path }) => path !== main?.entry);
    if (main && hasRivals && otherId === undefined && mayBeSolution) return skip(search, 'twoDefinitions', folder);
    if (main && !secondMain && !hasRivals && mayBeSolution) {
      const ids = matchOf(main.entry)?.ids;
      const problem = ids?.length === 1 ? ids[0] : undefined;
      const others = filesOfOtherProblems(search, folder, problem, matchOf);
      if (others.length === 0) return takeFolder(folder, main);
      const isHelper = helperTestOf(main.entry);
      // If the entry's path names no problem, a file that the entry uses, such as stack.cpp, may name one.
      const namedIds = [...new Set(others.flatMap(({ ids }) => ids))];
      if (others.every(({ path }) => isHelper(path)) && (problem !== undefined || namedIds.length === 1)) {
        return takeFolder(folder, main, search.wantedIds.length === 1 ? search.wantedIds : namedIds);
      }
    }
    return items.flatMap(({ path, isFolder, isLink }) => {
      if (!isFolder) {
        const files = mayBeSource(path)
          ? asSolutionFile(search, path, idsOf(path)[0] ?? '')
          : asSourceFile(search, path);
        return files.flatMap((file) => take(path, file));
      }
      if (!isWithin(path, named) && !isWithin(named, path)) return [];
      return isLink ? skip(search, 'linked', path) : visit(path);
    });
  };
  return withJavaPackages(search, top, visit(top));
}

/** Returns the solution in a file that the user named, or else what its path says. */
export function solutionOfFile(search: Search, file: SourceFile): FoundSolution | PathMatch {
  const { wantedIds } = search;
  const { entry } = file;
  let base = dirname(entry);
  for (let parents = 0; parents < NEAR_PARENTS && base !== homedir(); parents++) base = dirname(base);
  const match = wantedIds.length === 1 ? { ids: wantedIds } : matchPath(search, base, entry);
  const [problem, other] = match?.ids ?? problemsDefinedIn(search, entry);
  if (problem === undefined || other !== undefined) return match ?? { ids: [] };
  return solutionAt(search, problem, { ...file, path: entry, bound: realLocationOf(entry) });
}

function skipUnmatched(search: Search, path: string, match: PathMatch | undefined): [] {
  if (match === undefined) return skip(search, 'unmatched', path);
  const id = match.missingId ?? match.otherSiteId;
  if (id === undefined) return match.ids.some((one) => isWanted(search, one)) ? skip(search, 'ambiguous', path) : [];
  search.missingIds?.set(path, id);
  return skip(search, match.otherSiteId ? 'otherSite' : 'noProblem', path);
}

/** The language of a header that the user named: that of a wanted problem's driver. */
export function kindOfNamedHeader(search: Search, path: string): SourceKind | undefined {
  const [problem = ''] = problemsDefinedIn(search, path).concat(search.wantedIds);
  return search.givenOf?.(problem)?.kindOfHeader(path, () => peekAt(path), search.kinds);
}

/** Resolves the links in a path's folders, but does not follow the path itself if it is a link. */
export function realLocationOf(path: string): string {
  return join(realPathOf(dirname(path)) ?? dirname(path), basename(path));
}

function solutionAt(
  { root, addLibraries }: Search,
  problem: string,
  { bound, ...located }: SourceFile & { readonly path: string; readonly bound: string },
): FoundSolution {
  const location = { ...located, libraries: [], bounds: [bound], addLibraries };
  return { problem, path: relativePath(root, located.path), names: [], location };
}

interface FileWithIds {
  readonly path: string;
  readonly ids: readonly string[];
}

function filesOfOtherProblems(
  search: Search,
  top: string,
  problem: string | undefined,
  matchOf: (path: string) => PathMatch | undefined,
): FileWithIds[] {
  // In 1850/, A.ts names a problem only together with its folder.
  const idsOf = (path: string): readonly string[] | undefined => {
    const own = matchPath(search, top, path);
    const ids = matchOf(path)?.ids;
    return own || ids?.length ? ids : undefined;
  };
  const visit = (folder: string): FileWithIds[] =>
    itemsToSearch(search, folder, top).flatMap(({ path, isFolder, isLink }) => {
      if (isFolder) return isLink ? [] : visit(path);
      const ids = kindOf(path, search.kinds) && idsOf(path);
      return ids !== undefined && (ids.length !== 1 || ids[0] !== problem) ? [{ path, ids }] : [];
    });
  return visit(top);
}

/** Lists a folder without compiled copies, and without the folders that have a search of their own. */
function itemsToSearch(search: Search, folder: string, named: string): TreeItem[] {
  const items = searchedItems(search, folder);
  const hasSources = items.some(({ path }) => basename(path) === 'src');
  return items.filter(({ path }) => {
    const name = basename(path);
    if (hasSources && OUTPUT_FOLDERS.includes(name) && !isWithin(named, path)) return false;
    if (folder === search.root && WORKSPACE_FOLDERS.includes(name)) return false;
    return (
      !search.listedFolders?.includes(path) && !(folder === search.solutionsFolder && isInProblemFolder(search, path))
    );
  });
}
