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
  passOver,
  type Search,
  type SourceFile,
  searchedItems,
} from './search.ts';
import { kindOf } from './source-tree.ts';

/** Enough for `BOJ#9663/src/Main.java`. */
const NEAR_PARENTS = 2;
const WORKSPACE_FOLDERS = ['problems', 'testcases', 'solutions', 'reports'];

/** The solutions in any folder, each taken for the problem that its path names. */
export function solutionsInFolder(search: Search, top: string): FoundSolution[] {
  const { problemIds } = search;
  // A number in the named folder's own name, as in class-2026, counts only if it is an id.
  const base = idsInPath(`${basename(top)}/`, problemIds)?.length ? dirname(top) : top;
  const take = (path: string, file: SourceFile, otherwise = search.wantedIds): FoundSolution[] => {
    const [problem, other] = idsInPath(relativePath(base, file.entry), problemIds) ?? otherwise;
    if (problem === undefined || other !== undefined) return passOver(search, 'unmatched', path);
    const bound = path === top ? (realPathOf(top) ?? top) : realPlaceOf(path);
    return isWanted(search, problem) ? [outsideSolution(search, problem, { ...file, path, bound })] : [];
  };
  const visit = (folder: string): FoundSolution[] => {
    const items = searchedItems(search, folder).filter(({ path }) => !isWorkspaceFolder(search, path));
    const [main, rival] = entriesAmong(search, items);
    if (main && !rival && !isWithin(search.root, folder)) {
      const problem = problemOfPath(relativePath(base, main.entry), problemIds);
      const others = filesOfOtherProblems(search, folder, problem);
      if (others.length === 0) return take(folder, main);
      const isHelper = helperTestOf(main.entry);
      // Where the entry's own path tells nothing, a helper such as stack.cpp may.
      const told = [...new Set(others.flatMap(({ ids }) => ids))];
      if (others.every(({ path }) => isHelper(path)) && (problem !== undefined || told.length === 1)) {
        return take(folder, main, search.wantedIds.length === 1 ? search.wantedIds : told);
      }
    }
    return items.flatMap(({ path, isFolder, isLink }) => {
      if (!isFolder) return asSourceFile(search, path).flatMap((file) => take(path, file));
      return isLink ? passOver(search, 'linked', path) : visit(path);
    });
  };
  return withJavaPackages(search, top, visit(top));
}

/** A file that the user named, unless nothing tells its problem. */
export function solutionOfFile(search: Search, file: SourceFile): FoundSolution | undefined {
  const { wantedIds, problemIds } = search;
  const { entry } = file;
  let base = dirname(entry);
  for (let parents = 0; parents < NEAR_PARENTS && base !== homedir(); parents++) base = dirname(base);
  const problem = wantedIds.length === 1 ? wantedIds[0] : problemOfPath(relativePath(base, entry), problemIds);
  if (problem === undefined) return undefined;
  return outsideSolution(search, problem, { ...file, path: entry, bound: realPlaceOf(entry) });
}

/** Where the path itself lies, even if it is a link. */
export function realPlaceOf(path: string): string {
  return join(realPathOf(dirname(path)) ?? dirname(path), basename(path));
}

function outsideSolution(
  { root }: Search,
  problem: string,
  { bound, ...located }: SourceFile & { readonly path: string; readonly bound: string },
): FoundSolution {
  const place = { ...located, libraries: [], bounds: [bound] };
  return { problem, path: relativePath(root, located.path), names: [], place };
}

interface NamedFile {
  readonly path: string;
  readonly ids: readonly string[];
}

function filesOfOtherProblems(search: Search, top: string, problem: string | undefined): NamedFile[] {
  const visit = (folder: string): NamedFile[] =>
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
