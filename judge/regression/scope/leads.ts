// Rules out, by words alone, the files that cannot import a changed file. That is much quicker than following imports.
import { dirname } from 'node:path';
import { wordsNaming } from '../../discovery/by-name.ts';
import { readThroughLinks } from '../../discovery/nearby-files.ts';
import { isWithin } from '../../files/paths.ts';
import { memoize } from '../../model/memoize.ts';

interface Files {
  /** The files that others may import. */
  readonly sources: readonly string[];
  /** The solutions' entries. */
  readonly entries: ReadonlySet<string>;
  readonly libraries: readonly string[];
}

/** Past this many files on the way to a change, the words no longer save time. */
const MOST_LEADS = 200;

/** Creates a test for whether a file may import a changed one, through any chain of sources. It knows no aliases. */
export function createLeadTest(
  changed: readonly string[],
  { sources, entries, libraries }: Files,
): (file: string) => boolean {
  const textOf = memoize((path: string) => readThroughLinks(path).toLowerCase());
  const importTestOf = (target: string): ((user: string) => boolean) => {
    const [stem = '', folderWord = ''] = wordsNaming(target);
    const folder = dirname(target);
    if (libraries.some((library) => isWithin(target, library)))
      return (user) => textOf(user).includes(stem) || textOf(user).includes(folderWord);
    // Thousands of solutions may be named Main, but one in another folder must name this folder too.
    return (user) =>
      textOf(user).includes(stem) &&
      (!entries.has(user) || isWithin(user, folder) || textOf(user).includes(folderWord));
  };
  const leads = new Set(changed);
  const tests: ((user: string) => boolean)[] = [];
  // The loop also visits the files that it adds to the Set.
  for (const lead of leads) {
    if (leads.size > MOST_LEADS) return () => true;
    const mayImport = importTestOf(lead);
    tests.push(mayImport);
    for (const user of sources.filter(mayImport)) leads.add(user);
  }
  return (file) => tests.some((mayImport) => mayImport(file));
}
