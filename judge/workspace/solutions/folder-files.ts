// Gives discovery/ the files of a folder, and records the ones that it sets aside.

import { dirname } from 'node:path';
import { defines, functionEntryIn, isGiven, kindIn, unusedAmong, variantsAmong } from '../../discovery/folder-entry.ts';
import { type GivenFiles, isHeader } from '../../discovery/given-files.ts';
import { filesWithin, kindOf } from '../../discovery/source-tree.ts';
import { isWithin } from '../../files/paths.ts';
import { linksFiles } from '../../languages/imports.ts';
import { implementsHeader } from '../../languages/native/imports.ts';
import {
  asSourceFile,
  type FoundSolution,
  isUnaskedTest,
  type Search,
  type SourceFile,
  searchedItems,
  skip,
} from './search.ts';

/** A folder with more sources than this is not a set of attempts, so it is not worth reading twice. */
const MAX_FILES = 500;

/** Records the other programs in a folder that has a `main.*`, so that the user learns that they were not judged. */
export function noteUnused(search: Search, { location }: FoundSolution): void {
  const { path, entry, kind, omitted, variants } = location;
  // Where files are omitted, the search has accounted for each file in the folder.
  if (path === entry || omitted) return;
  const isLibrary = (file: string): boolean => search.libraries.some((library) => isWithin(file, library));
  const sources = filesWithin(path).filter(
    (file) => kindOf(file, search.kinds) && !isLibrary(file) && !isUnaskedTest(search, file),
  );
  if (sources.length < 2 || sources.length > MAX_FILES) return;
  for (const file of unusedAmong(sources, { entry, kind })) if (!variants?.includes(file)) skip(search, 'unused', file);
}

/** Where a folder's files are compiled together, a test among them would break the build. */
export function withoutTests(search: Search, solution: FoundSolution): FoundSolution {
  const { path, entry, kind, omitted = [] } = solution.location;
  if (path === entry || !linksFiles(kind.imports)) return solution;
  const tests = filesWithin(path).filter((file) => file !== entry && isUnaskedTest(search, file));
  return tests.length > 0
    ? { ...solution, location: { ...solution.location, omitted: [...omitted, ...tests] } }
    : solution;
}

/** Like `asSourceFile`, but the problem's own files are no solutions, and a header that defines what is asked for is one. */
export function asSolutionFile(search: Search, path: string, problem: string): SourceFile[] {
  const needsProblem = isHeader(path) || (kindOf(path, search.kinds) && search.mayBeGiven?.(problem, path) !== false);
  const given = needsProblem ? search.givenOf?.(problem) : undefined;
  if (!given) return asSourceFile(search, path);
  if (!isHeader(path))
    return asSourceFile(search, path).flatMap((file) => (isGiven(path, given) ? skip(search, 'given', path) : file));
  const kind = kindIn(search.kinds, path, given);
  const hasUnit = (): boolean => filesWithin(dirname(path)).some((unit) => implementsHeader(unit, path));
  return kind && defines(search.kinds, path, given) && !hasUnit() ? [{ entry: path, kind }] : [];
}

export function functionEntryOf(search: Search, folder: string, given: GivenFiles | undefined): SourceFile | undefined {
  const within = (): string[] => filesWithin(folder).filter((path) => !isUnaskedTest(search, path));
  return functionEntryIn(search.kinds, folder, within, given);
}

export function variantsOf(search: Search, { entry }: SourceFile): SourceFile[] {
  const paths = searchedItems(search, dirname(entry)).flatMap(({ path, isFolder }) => (isFolder ? [] : path));
  return variantsAmong(search.kinds, paths, entry);
}
