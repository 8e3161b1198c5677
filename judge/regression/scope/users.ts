import { extname, join } from 'node:path';
import { wordsNaming } from '../../discovery/by-name.ts';
import { mayBelongTo } from '../../discovery/imports.ts';
import { readThroughLinks } from '../../discovery/nearby-files.ts';
import { filesWithin, hasExtension } from '../../discovery/source-tree.ts';
import { isWithin } from '../../files/paths.ts';
import { languagesOf } from '../../languages/registry.ts';
import { memoize } from '../../model/memoize.ts';
import { findPath } from '../../workspace/paths.ts';
import type { FoundSolution } from '../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import type { PathSet } from '../path-set.ts';
import { mayNameOutsider, referenceNamedBy } from './named-paths.ts';
import { createNeedsFollower, foldersOf, type Program, programsAmong } from './needs.ts';

const MOST_WORDS = 200;

/** Finds the entries of the programs that may import a changed file, and the problems with a program that is not followed. */
export function findUsers(
  workspace: OpenedWorkspace,
  solutions: readonly FoundSolution[],
  changed: PathSet,
): { users: Set<string>; others: string[] } {
  const { root, settings, problemIds } = workspace;
  const { listedFolders, libraries } = foldersOf(workspace);
  const isIn = (folders: readonly string[], path: string): boolean => folders.some((folder) => isWithin(path, folder));
  const offered = [
    ...new Set([...libraries.flatMap(filesWithin), ...changed.paths.filter((path) => isIn(libraries, path))]),
  ];
  const shared = offered.filter((path) => changed.holds(path));
  const importable = [...shared, ...changed.paths.filter((path) => isIn(listedFolders, path))];
  // A path with no extension may be a folder.
  const hasFolder = importable.some((path) => extname(path) === '');
  // A tsconfig.json, or a file that it extends, can say where an import leads.
  const hasNewAliases = changed.paths.some((path) => hasExtension(path, ['.json']));
  const kinds = languagesOf(settings).filter(
    (kind) =>
      hasFolder || (hasNewAliases && kind.imports.aliasesFor) || importable.some((path) => mayBelongTo(path, kind)),
  );
  if (kinds.length === 0) return { users: new Set(), others: [] };

  const isWide = shared.length > 0 || hasNewAliases;
  const programs = [
    ...solutions
      .filter(({ location }) => (isWide || location.neighbours) && kinds.some(({ id }) => id === location.kind.id))
      .map(({ location: { path, entry, kind } }): Program => {
        const files = path === entry ? [entry] : filesWithin(path).filter((file) => mayBelongTo(file, kind));
        return { entry, kind, files };
      }),
    ...(isWide ? programsAmong(filesWithin(join(root, 'problems')), kinds) : []),
  ];
  const isSource = (path: string): boolean => kinds.some((kind) => mayBelongTo(path, kind));
  const sources = [...offered, ...listedFolders.flatMap(filesWithin)].filter(isSource);
  const words = hasFolder ? undefined : findLeadingWords(sources, importable.filter(isSource));
  const mayUse = ({ kind, files }: Program): boolean =>
    !words || !!kind.imports.aliasesFor || files.some((file) => hasAnyWord(file, words));
  const follow = createNeedsFollower({ listedFolders, libraries, offered });
  const isChanged = memoize((path: string) => changed.holds(path));
  const users = new Set<string>();
  for (const program of programs.filter(mayUse)) follow(program, (path) => isChanged(path) && users.add(program.entry));

  const followed = new Set(solutions.flatMap(({ location }) => [location.path, location.entry]));
  const hasStrayReference = (id: string): boolean => {
    const typed = listedFolders.length > 0 && referenceNamedBy(workspace, id);
    const path = typed && findPath(root, typed);
    return !!path && !followed.has(path);
  };
  const others = problemIds.filter((id) => (isWide && mayNameOutsider(workspace, id)) || hasStrayReference(id));
  return { users, others };
}

/**
 * Finds words, one of which is in any text that imports a changed file through a chain of `files`. Looking for them is
 * much quicker than following imports, but misses aliases. It returns undefined where the words are too many to help.
 */
function findLeadingWords(files: readonly string[], changed: readonly string[]): string[] | undefined {
  const texts = files.map((path) => ({ path, text: textOf(path) }));
  const words = new Set(changed.flatMap(wordsNaming));
  // The loop also visits the words that it adds to the Set.
  for (const word of words) {
    if (words.size > MOST_WORDS) return undefined;
    for (const { path, text } of texts) if (text.includes(word)) for (const more of wordsNaming(path)) words.add(more);
  }
  return [...words];
}

function hasAnyWord(path: string, words: readonly string[]): boolean {
  const text = textOf(path);
  return words.some((word) => text.includes(word));
}

function textOf(path: string): string {
  return readThroughLinks(path).toLowerCase();
}
