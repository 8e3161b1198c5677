import { dirname } from 'node:path';
import type { GivenFiles } from '../../discovery/given-files.ts';
import type { LibraryAdder } from '../../discovery/libraries.ts';
import { idsInPath } from '../../discovery/problem-id.ts';
import type { SiteFinder } from '../../discovery/sites.ts';
import {
  hasExtension,
  isDeclaration,
  isEntryName,
  itemsIn,
  kindOf,
  OTHER_LANGUAGES,
  peekAt,
  type TreeItem,
} from '../../discovery/source-tree.ts';
import { isAskedFor, isTest } from '../../discovery/tests.ts';
import { relativePath } from '../../files/paths.ts';
import { SKIPPED } from '../../messages/files.ts';
import type { Message } from '../../messages/message.ts';
import { countOf, nameSome } from '../../messages/phrases.ts';
import type { SourceKind } from '../../model/settings.ts';
import type { SourceLocation } from './source.ts';

export interface FoundSolution {
  readonly problem: string;
  /** The file or folder, relative to the workspace. */
  readonly path: string;
  /** Its names in `expect`: its path and its entry's path within `solutions/<id>/`, or from the workspace. */
  readonly names: readonly string[];
  readonly location: SourceLocation;
}

/** The settings of one search for solutions, and the paths that it has skipped so far. Paths are absolute. */
export interface Search {
  readonly root: string;
  readonly solutionsFolder: string;
  /** The folders that judge.yaml lists under `solutions`. */
  readonly listedFolders?: readonly string[];
  readonly libraries: readonly string[];
  readonly kinds: readonly SourceKind[];
  readonly problemIds: readonly string[];
  /** An empty list means that every problem is wanted. */
  readonly wantedIds: readonly string[];
  /** Where only the path decides a file's problem, this still lets a search pass over the folders of other problems. */
  readonly onlyIds?: readonly string[];
  /** The paths that the user named. */
  readonly namedPaths?: readonly string[];
  readonly skipped: Map<Reason, Set<string>>;
  /** For each path skipped because its problem is missing or is another site's, the id that the path names. */
  readonly missingIds?: Map<string, string>;
  /** Collects the paths whose problem was decided by what the problems' files say, and not by its id alone. */
  readonly contested?: Set<string>;
  readonly siteOf?: SiteFinder;
  readonly givenOf?: (problem: string) => GivenFiles | undefined;
  /** A quick test, which spares most searches the loading of a problem by `givenOf`. */
  readonly mayBeGiven?: (problem: string, path: string) => boolean;
  /** Folders that hold several problems' solutions, although a partial copy of them may not show it. */
  readonly groups?: ReadonlySet<string>;
  /** Gives the libraries to solutions outside solutions/. */
  readonly addLibraries?: LibraryAdder;
}

export type SourceFile = Pick<SourceLocation, 'entry' | 'kind' | 'omitted' | 'variants' | 'neighbours'>;

/** What each reason skips. Its message has the same name. */
const REASONS = {
  noSuchProblem: 'folder',
  noProblem: 'file',
  ambiguous: 'file',
  otherSite: 'file',
  loose: 'file',
  unmatched: 'file',
  unwanted: 'path',
  twoEntries: 'folder',
  unused: 'file',
  given: 'file',
  twoDefinitions: 'folder',
  noMain: 'file',
  unknownLanguage: 'file',
  linked: 'link',
  unreadable: 'folder',
} as const;

type Reason = keyof typeof REASONS;

const NAMED_PATHS = 3;

export function skip({ skipped }: Search, reason: Reason, path: string): [] {
  skipped.set(reason, (skipped.get(reason) ?? new Set<string>()).add(path));
  return [];
}

/** A repository may hold hundreds of files whose problem or language was never added. This keeps the changed ones. */
export function forgetUnchanged({ root, skipped }: Search, isChanged: (path: string) => boolean): void {
  for (const paths of [skipped.get('noProblem'), skipped.get('unknownLanguage')]) {
    for (const path of paths ?? []) if (!isChanged(relativePath(root, path))) paths?.delete(path);
  }
}

export function warningsOf({ root, skipped, missingIds }: Search): Message[] {
  return [...skipped]
    .filter(([, paths]) => paths.size > 0)
    .map(([reason, paths]) => {
      const names = [...paths].map((path) => relativePath(root, path));
      const id = missingIds?.get([...paths][0] ?? '') ?? '<id>';
      return SKIPPED[reason]({ count: countOf(paths.size, REASONS[reason]), paths: nameSome(names, NAMED_PATHS), id });
    });
}

/** Whether the file is a test that neither the user nor its problem asks for. */
export function isUnaskedTest({ root, kinds, problemIds, namedPaths, givenOf }: Search, path: string): boolean {
  const kind = kindOf(path, kinds);
  if (!kind || namedPaths?.includes(path)) return false;
  const name = relativePath(root, path);
  if (!isTest({ name, kind, text: () => peekAt(path) })) return false;
  const ids = [name, dirname(name)].flatMap((one) => idsInPath(one, problemIds) ?? []);
  return !ids.some((id) => isAskedFor(name, id, givenOf?.(id)));
}

/** Lists a folder without the library folders and the tests in it. */
export function searchedItems(search: Search, folder: string): TreeItem[] {
  try {
    return itemsIn(folder).filter(({ path }) => !search.libraries.includes(path) && !isUnaskedTest(search, path));
  } catch {
    return skip(search, 'unreadable', folder);
  }
}

/** Returns the file if its language is known. Source code in an unknown language is recorded as skipped. */
export function asSourceFile(search: Search, path: string): SourceFile[] {
  const kind = kindOf(path, search.kinds);
  if (kind) return [{ entry: path, kind }];
  return hasExtension(path, OTHER_LANGUAGES) && !isDeclaration(path) ? skip(search, 'unknownLanguage', path) : [];
}

export function entriesAmong(search: Search, items: readonly TreeItem[]): SourceFile[] {
  return items.flatMap(({ path, isFolder }) => (!isFolder && isEntryName(path) ? asSourceFile(search, path) : []));
}

export function isWanted({ wantedIds }: Search, problem: string): boolean {
  return wantedIds.length === 0 || wantedIds.includes(problem);
}
