import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { relativePath } from '../paths.ts';
import { withJavaPackages } from './java-packages.ts';
import { helperTestOf } from './mentions.ts';
import { idsInPath, problemOfPath } from './problem-id.ts';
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
import { kindOf } from './source-tree.ts';

/** This many parent folders may name a file's problem. Two are enough for `BOJ#9663/src/Main.java`. */
const NEAR_PARENTS = 2;
const WORKSPACE_FOLDERS = ['problems', 'testcases', 'solutions', 'reports'];

/** Finds the solutions in any folder. The path of each solution decides its problem. */
export function solutionsInFolder(search: Search, top: string): FoundSolution[] {
  const { problemIds } = search;
  // A number in the named folder's own name, as in class-2026, counts only if it is an id.
  const base = idsInPath(`${basename(top)}/`, problemIds)?.length ? dirname(top) : top;
  const take = (path: string, file: SourceFile, otherwise = search.wantedIds): FoundSolution[] => {
    const [problem, other] = idsInPath(relativePath(base, file.entry), problemIds) ?? otherwise;
    if (problem === undefined || other !== undefined) return skip(search, 'unmatched', path);
    const bound = path === top ? (realPathOf(top) ?? top) : realLocationOf(path);
    return isWanted(search, problem) ? [outsideSolution(search, problem, { ...file, path, bound })] : [];
  };
  const visit = (folder: string): FoundSolution[] => {
    const items = searchedItems(search, folder).filter(({ path }) => !isWorkspaceFolder(search, path));
    const [main, secondMain] = entriesAmong(search, items);
    if (main && !secondMain && !isWithin(search.root, folder)) {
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
      if (!isFolder) return asSourceFile(search, path).flatMap((file) => take(path, file));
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
  const problem = wantedIds.length === 1 ? wantedIds[0] : problemOfPath(relativePath(base, entry), problemIds);
  if (problem === undefined) return undefined;
  return outsideSolution(search, problem, { ...file, path: entry, bound: realLocationOf(entry) });
}

/** Resolves the links in a path's folders, but does not follow the path itself if it is a link. */
export function realLocationOf(path: string): string {
  return join(realPathOf(dirname(path)) ?? dirname(path), basename(path));
}

function outsideSolution(
  { root }: Search,
  problem: string,
  { bound, ...located }: SourceFile & { readonly path: string; readonly bound: string },
): FoundSolution {
  const location = { ...located, libraries: [], bounds: [bound] };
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
