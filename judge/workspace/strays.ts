import { basename, dirname, parse } from 'node:path';
import { wholeWord } from '../discovery/by-name.ts';
import { filesWithin, hasExtension, kindOf, peekAt } from '../discovery/source-tree.ts';
import { isWithin } from '../files/paths.ts';
import { linksFiles } from '../languages/imports.ts';
import { type FoundSolution, isUnaskedTest, type Search, skip } from './solutions/search.ts';

/** A folder with more sources than this is not a set of attempts, so it is not worth reading twice. */
const MAX_FILES = 500;

/** Records the other programs in a folder that has a `main.*`, so that the user learns that they were not judged. */
export function noteStrays(search: Search, { location }: FoundSolution): void {
  const { path, entry, kind, omitted, variants } = location;
  // Where files are omitted, the search has accounted for each file in the folder.
  if (path === entry || omitted) return;
  const isLibrary = (file: string): boolean => search.libraries.some((library) => isWithin(file, library));
  const sources = filesWithin(path).filter(
    (file) => kindOf(file, search.kinds) && !isLibrary(file) && !isUnaskedTest(search, file),
  );
  if (sources.length < 2 || sources.length > MAX_FILES) return;
  const own = sources.filter((file) => hasExtension(file, [...kind.extensions, ...kind.companions]));
  const texts = new Map(own.map((file) => [file, peekAt(file).normalize()]));
  const isPart = (file: string): boolean => {
    const text = texts.get(file);
    if (text === undefined) return false;
    // Without modules, a file can be part of a program that never names it.
    if (kind.imports.style !== 'modules' && !kind.mainPattern.test(text)) return true;
    const { name } = parse(file);
    if (name === kind.imports.folderFile) return true;
    const word = new RegExp(wholeWord((name === 'index' ? basename(dirname(file)) : name).normalize()), 'u');
    return !/^main$/i.test(name) && [...texts].some(([user, usersText]) => user !== file && word.test(usersText));
  };
  for (const file of sources)
    if (file !== entry && !variants?.includes(file) && !isPart(file)) skip(search, 'stray', file);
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
