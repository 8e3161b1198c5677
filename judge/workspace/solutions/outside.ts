import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { isWithin, realPathOf } from '../../files/paths.ts';
import type { SourceKind } from '../../model/settings.ts';
import { relativePath } from '../paths.ts';
import { asSolutionFile, calledEntryIn, defines } from './called.ts';
import { type Handout, isHeader } from './handout.ts';
import { withJavaPackages } from './java-packages.ts';
import { helperTestOf } from './mentions.ts';
import { idsInPath, problemOfPath } from './problem-id.ts';
import {
  entriesAmong,
  type FoundSolution,
  isWanted,
  type Search,
  type SourceFile,
  searchedItems,
  skip,
} from './search.ts';
import { kindOf, peekAt } from './source-tree.ts';

/** This many parent folders may name a file's problem. Two are enough for `BOJ#9663/src/Main.java`. */
const NEAR_PARENTS = 2;
const WORKSPACE_FOLDERS = ['problems', 'testcases', 'solutions', 'reports'];

/** Finds the solutions in any folder. The path of each solution decides its problem. */
export function solutionsInFolder(search: Search, top: string): FoundSolution[] {
  const { problemIds } = search;
  // A number in the named folder's own name, as in class-2026, counts only if it is an id.
  const base = idsInPath(`${basename(top)}/`, problemIds)?.length ? dirname(top) : top;
  const take = (path: string, file: SourceFile, otherwise = search.wantedIds): FoundSolution[] => {
    const [problem, other] =
      idsInPath(relativePath(base, file.entry), problemIds) ??
      (otherwise.length === 1 ? otherwise : problemsDefinedIn(search, file.entry));
    if (problem === undefined || other !== undefined) return skip(search, 'unmatched', path);
    const bound = path === top ? (realPathOf(top) ?? top) : realLocationOf(path);
    return isWanted(search, problem) ? [outsideSolution(search, problem, { ...file, path, bound })] : [];
  };
  const visit = (folder: string): FoundSolution[] => {
    const items = searchedItems(search, folder).filter(({ path }) => !isWorkspaceFolder(search, path));
    const idsOf = (path: string): readonly string[] =>
      idsInPath(relativePath(base, path), problemIds) ??
      (search.wantedIds.length === 1 ? search.wantedIds : problemsDefinedIn(search, path));
    const handoutAt = (path: string): Handout | undefined => search.handoutOf?.(idsOf(path)[0] ?? '');
    const files = items.filter(({ path, isFolder }) => !isFolder && (kindOf(path, search.kinds) || isHeader(path)));
    const defining = files.filter(({ path }) => defines(search, path, handoutAt(path)));
    const [id, otherId] = new Set(defining.flatMap(({ path }) => idsOf(path)));
    if (id !== undefined && otherId === undefined && !isWithin(search.root, folder)) {
      const called = calledEntryIn(search, folder, search.handoutOf?.(id));
      if (called) return take(folder, called, [id]);
    }
    const [main, secondMain] = entriesAmong(search, items);
    const hasRivals = defining.some(({ path }) => path !== main?.entry);
    if (main && hasRivals && otherId === undefined && !isWithin(search.root, folder))
      return skip(search, 'twoDefinitions', folder);
    if (main && !secondMain && !hasRivals && !isWithin(search.root, folder)) {
      const problem = problemOfPath(relativePath(base, main.entry), problemIds);
      const others = filesOfOtherProblems(search, folder, problem);
      if (others.length === 0) return take(folder, main);
      const isHelper = helperTestOf(main.entry);
      // If the entry's path names no problem, a file that the entry uses, such as stack.cpp, may name one.
      const namedIds = [...new Set(others.flatMap(({ ids }) => ids))];
      if (others.every(({ path }) => isHelper(path)) && (problem !== undefined || namedIds.length === 1)) {
        return take(folder, main, search.wantedIds.length === 1 ? search.wantedIds : namedIds);
      }
    }
    return items.flatMap(({ path, isFolder, isLink }) => {
      if (!isFolder) return asSolutionFile(search, path, handoutAt(path)).flatMap((file) => take(path, file));
      return isLink ? skip(search, 'linked', path) : visit(path);
    });
  };
  return withJavaPackages(search, top, visit(top));
}

/** Returns the solution in a file that the user named, or undefined if its problem is unknown. */
export function solutionOfFile(search: Search, file: SourceFile): FoundSolution | undefined {
  const { wantedIds, problemIds } = search;
  const { entry } = file;
  let base = dirname(entry);
  for (let parents = 0; parents < NEAR_PARENTS && base !== homedir(); parents++) base = dirname(base);
  const ids = wantedIds.length === 1 ? wantedIds : idsInPath(relativePath(base, entry), problemIds);
  const [problem, other] = ids ?? problemsDefinedIn(search, entry);
  if (problem === undefined || other !== undefined) return undefined;
  return outsideSolution(search, problem, { ...file, path: entry, bound: realLocationOf(entry) });
}

/** The language of a header that the user named: that of a wanted problem's driver. */
export function kindOfNamedHeader(search: Search, path: string): SourceKind | undefined {
  const [problem = ''] = problemsDefinedIn(search, path).concat(search.wantedIds);
  return search.handoutOf?.(problem)?.kindOfHeader(path, () => peekAt(path), search.kinds);
}

/** The problems whose function or class the file defines. */
function problemsDefinedIn(search: Search, path: string): string[] {
  return search.problemIds.filter((id) => isWanted(search, id) && defines(search, path, search.handoutOf?.(id)));
}

/** Resolves the links in a path's folders, but does not follow the path itself if it is a link. */
export function realLocationOf(path: string): string {
  return join(realPathOf(dirname(path)) ?? dirname(path), basename(path));
}

function outsideSolution(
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

function filesOfOtherProblems(search: Search, top: string, problem: string | undefined): FileWithIds[] {
  const visit = (folder: string): FileWithIds[] =>
    searchedItems(search, folder).flatMap(({ path, isFolder, isLink }) => {
      if (isFolder) return isLink ? [] : visit(path);
      const ids = kindOf(path, search.kinds) && idsInPath(relativePath(top, path), search.problemIds);
      return ids !== undefined && (ids.length !== 1 || ids[0] !== problem) ? [{ path, ids }] : [];
    });
  return visit(top);
}

function isWorkspaceFolder({ root }: Search, path: string): boolean {
  return dirname(path) === root && WORKSPACE_FOLDERS.includes(basename(path));
}
