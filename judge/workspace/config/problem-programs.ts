import { dirname, join, parse, resolve } from 'node:path';
import { mentionTestOf } from '../../discovery/by-name.ts';
import { GivenFiles, type GivenParts } from '../../discovery/given-files.ts';
import { filesWithin, isEntryName, kindOf, peekAt } from '../../discovery/source-tree.ts';
import { isWithin, realPathOf, relativePath, statOf } from '../../files/paths.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { ProblemProgram, Source } from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import type { ListedWorkspace } from '../listing.ts';
import { findPath, suggestPath } from '../paths.ts';
import { solutionOfFile } from '../solutions/any-folder.ts';
import { withoutTests } from '../solutions/folder-files.ts';
import { isInProblemFolder, ownSolutions } from '../solutions/in-workspace.ts';
import { createLister, listedFolderOf, listedSolutions } from '../solutions/listed.ts';
import { createSiteFinder } from '../solutions/problem-facts.ts';
import type { FoundSolution, Search } from '../solutions/search.ts';
import { readSource, type SourceLocation } from '../solutions/source.ts';
import type { YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';
import type { ProgramSpec } from './problem-schema.ts';

/** The facts about a workspace that are needed to find its programs. */
export interface WorkspaceLayout extends ListedWorkspace {
  readonly kinds: readonly SourceKind[];
  /** The library folders, relative to the root. */
  readonly libraries: readonly string[];
  /** The folders that judge.yaml lists under `solutions`, relative to the root. */
  readonly solutions: readonly string[];
}

/** Every program of a problem may include the files in this folder, such as testlib.h. */
export const INCLUDE_FOLDER = 'problems/include';

const STARTS_A_PROGRAM = /\bmain\s*\(|__main__/;

/** Checks every path to a program in the problem's file. */
export function checkPrograms(file: YamlFile<unknown>, layout: WorkspaceLayout): Diagnostic[] {
  const validators = [[], ...file.itemsAt(['groups'])].map((owner) => [...owner, 'validator']);
  const owners: KeyPath[] = [['generator'], ...validators].flatMap((key) => [key, ...file.itemsAt(key)]);
  const drivers = file.keysAt(['driver']).map((language) => ['driver', language]);
  const tables = [['checker'], ['interactor'], ['reference'], ...owners].map((owner) => [...owner, 'program']);
  return [...owners, ...tables, ...drivers].flatMap((path) => {
    const typed = file.textAt(path)?.trim();
    const location = typed ? locateProgram(typed, layout) : undefined;
    return typeof location === 'string' ? [file.diagnosticAt(path, location)] : [];
  });
}

export function programOf({ program, args = [], standard }: ProgramSpec, layout: WorkspaceLayout): ProblemProgram {
  const location = locateProgram(program, layout);
  if (typeof location === 'string') throw new Error(location);
  return { path: relativePath(layout.root, location.path), args, readSource: readOnce(() => location, standard) };
}

/** Tells whether a reference that is no solution is one of the problem's own programs. */
export function isOwnProgram(typed: string, layout: WorkspaceLayout): boolean {
  const location = findPath(join(layout.root, 'problems'), typed) && locateProgram(typed, layout);
  return typeof location === 'object' && isWithin(location.path, join(layout.root, 'problems'));
}

/** The reference is built from the same files as when it is judged as a solution. */
export function referenceProgramOf(
  id: string,
  path: string,
  layout: WorkspaceLayout,
  parts: GivenParts,
): ProblemProgram {
  const { root, kinds, libraries, solutions, problemIds } = layout;
  const find = (): SourceLocation => {
    const folders = { solutionsFolder: join(root, 'solutions'), libraries: libraries.map((one) => resolve(root, one)) };
    const search = {
      root,
      kinds,
      ...folders,
      listedFolders: solutions.map((folder) => resolve(root, folder)),
      problemIds: [id],
      wantedIds: [],
      namedPaths: [path],
      skipped: new Map(),
      givenOf: () => new GivenFiles(parts),
    };
    const [found, another] = isInProblemFolder(search, path)
      ? ownSolutions(search, path)
      : listedReference({ ...search, problemIds, wantedIds: [id], siteOf: createSiteFinder(layout) }, path);
    if (!found || another) throw new Error('It is not one solution in a known language. Correct "reference".');
    return withoutTests(search, found).location;
  };
  return { path: relativePath(root, path), args: [], readSource: readOnce(find) };
}

/** A file that `reference` names is the problem's, even if its path does not say so. */
function listedReference(search: Search, path: string): FoundSolution[] {
  const found = listedSolutions(search, path);
  const folder = listedFolderOf(search, path);
  const kind = kindOf(path, search.kinds);
  if (found.length > 0 || !folder || !kind) return found;
  const file = solutionOfFile(search, { entry: path, kind });
  return 'ids' in file ? [] : [createLister(search, folder)(file)];
}

/** Reads the source once, so that the cache, the outcome store and the build agree even if it is edited mid-run. */
function readOnce(find: () => SourceLocation, standard?: string): () => Source {
  let source: Source | undefined;
  return () => {
    source ??= { ...readSource(find()), ...(standard && { standard }) };
    return source;
  };
}

/** Returns the location of a program, or an error message if `typed` does not name one. */
function locateProgram(typed: string, layout: WorkspaceLayout): SourceLocation | string {
  const { root, kinds, libraries: shared, solutions } = layout;
  const base = join(root, 'problems');
  const path = findPath(base, typed);
  if (path === undefined) {
    const fix = suggestPath(base, typed, ' The path is relative to problems/, and arguments go under "args".');
    return `There is no file or folder ${quoted(typed)}.${fix}`;
  }
  const isFolder = statOf(path)?.isDirectory();
  const entries = isFolder ? entriesOf(path, kinds) : [path];
  if (entries.length > 1) return `${quoted(typed)} holds several programs. Name the file that starts the one you mean.`;
  const [entry] = entries;
  const kind = entry && kindOf(entry, kinds);
  if (!entry || !kind) {
    const known = kinds.flatMap(({ extensions }) => extensions).join(' ');
    return `${quoted(typed)} is not a program in a known language. Use one of ${known}, or add it to judge.yaml.`;
  }
  // A single file also gets the files that it mentions from its own folder, such as testlib.h.
  const included = statOf(join(root, INCLUDE_FOLDER))?.isDirectory() ? [INCLUDE_FOLDER] : [];
  const libraries = [
    ...(isFolder ? [] : [dirname(path)]),
    ...[...shared, ...included].map((library) => resolve(root, library)),
  ];
  const bounds = [root, path, entry, ...libraries].flatMap((bound) => realPathOf(bound) ?? []);
  const excludedFolders = ['solutions', ...solutions].map((folder) => resolve(root, folder));
  return { path, entry, kind, libraries, bounds, excludedFolders };
}

/** Returns the possible entries of a folder's program. Each test in turn narrows the list. */
function entriesOf(folder: string, kinds: readonly SourceKind[]): string[] {
  const sources = filesWithin(folder).filter((path) => kindOf(path, kinds));
  const isUsedBy = (user: string, path: string): boolean =>
    user !== path && mentionTestOf({ path: user, text: peekAt(user) })({ path, library: folder });
  const signs: ((path: string) => boolean)[] = [
    (path) => dirname(path) === folder && (isEntryName(path) || parse(path).name === '__main__'),
    (path) => STARTS_A_PROGRAM.test(peekAt(path)),
    (path) => !sources.some((user) => isUsedBy(user, path)),
  ];
  return signs.reduce((left, sign) => (left.length > 1 && left.some(sign) ? left.filter(sign) : left), sources);
}
