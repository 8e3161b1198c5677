// Tells which problems some changed paths may bear on, without loading a problem. It says yes when in doubt, since the
// keys of those problems' solutions then decide. The other problems, and their solutions, are sure to be unchanged.
import { basename, dirname, join, resolve } from 'node:path';
import { mayBelongTo } from '../../discovery/imports.ts';
import { filesWithin, hasExtension, isEntryName } from '../../discovery/source-tree.ts';
import { isWithin, relativePath } from '../../files/paths.ts';
import { languagesOf } from '../../languages/registry.ts';
import { INCLUDE_FOLDER } from '../../workspace/config/problem-programs.ts';
import { findPath, stemOf } from '../../workspace/paths.ts';
import type { FoundSolution } from '../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import { foldersAbove, PathSet } from '../path-set.ts';
import { findProblemsNaming, mayNameOutsider, referenceNamedBy } from './named-paths.ts';
import { createNeedsFollower, type Program, programsAmong, type Surroundings } from './needs.ts';

export interface Affected {
  /** The ids in NFC. They include those of problems that were removed. */
  readonly ids: ReadonlySet<string>;
  /** The folders, in or among the listed ones, in which each item is searched by itself. */
  readonly groups: ReadonlySet<string>;
  /** The file or folder that a search needs whole, to tell which solution a path belongs to. */
  unitOf(path: string): string;
}

export const OWN_FOLDERS = ['problems', 'testcases', 'solutions'];

/** The paths are absolute, and may be folders. It returns undefined if the change may bear on every problem. */
export function findAffected(
  workspace: OpenedWorkspace,
  solutions: readonly FoundSolution[],
  paths: readonly string[],
): Affected | undefined {
  const { root, settings } = workspace;
  const changed = new PathSet(paths);
  const shared = ['judge.yaml', 'judge.yml', ...OWN_FOLDERS, ...settings.solutions];
  if (shared.some((name) => changed.holds(resolve(root, name)))) return undefined;

  const { listedFolders } = foldersOf(workspace);
  const groups = findGroups(listedFolders, solutions, paths);
  const own = new PathSet(OWN_FOLDERS.map((name) => join(root, name)));
  const unitOf = (path: string): string => {
    const above = foldersAbove(path);
    const end = above.findIndex((folder) => groups.has(folder) || folder === join(root, 'solutions'));
    const isApart = end < 0 || (above[end] === root && own.holds(path));
    return isApart ? path : (above[end - 1] ?? path);
  };
  const units = new PathSet(paths.map(unitOf));
  const { users, others } = findUsers(workspace, solutions, changed);
  const touched = solutions.filter(({ location }) => users.has(location.entry) || units.touches(location.path));
  const ids = [
    ...touched.map(({ problem }) => problem),
    ...paths.flatMap((path) => problemOwning(root, path)),
    ...findProblemsNaming(workspace, languagesOf(settings), [...paths, ...users]),
    ...others,
  ];
  return { ids: new Set(ids.map((id) => id.normalize())), groups, unitOf };
}

export function foldersOf({ root, settings }: OpenedWorkspace): Omit<Surroundings, 'offered'> {
  return {
    listedFolders: settings.solutions.map((folder) => resolve(root, folder)),
    libraries: [...settings.libraries, INCLUDE_FOLDER].map((folder) => resolve(root, folder)),
  };
}

function problemOwning(root: string, path: string): string[] {
  const [folder = '', name] = relativePath(root, path).split('/');
  return name !== undefined && OWN_FOLDERS.includes(folder) ? [stemOf(name)] : [];
}

/** A changed `main.*` may make a folder one solution, whatever else is in it. */
function findGroups(
  listedFolders: readonly string[],
  solutions: readonly FoundSolution[],
  changed: readonly string[],
): Set<string> {
  const groups = new Set(listedFolders);
  const firstProblems = new Map<string, string>();
  for (const { problem, location } of solutions) {
    const top = location.neighbours?.folder;
    for (const folder of top === undefined ? [] : foldersAbove(location.path)) {
      if (folder === top) break;
      if (!firstProblems.has(folder)) firstProblems.set(folder, problem);
      else if (firstProblems.get(folder) !== problem) groups.add(folder);
    }
  }
  const wholes = new PathSet([
    ...changed
      .filter(isEntryName)
      .map(dirname)
      .filter((folder) => firstProblems.has(folder)),
    ...solutions.map(({ location }) => location.path).filter((path) => groups.has(path)),
  ]);
  return new Set([...groups].filter((folder) => listedFolders.includes(folder) || !wholes.holds(folder)));
}

/** Finds the entries of the programs that may use a changed file, and the problems whose programs cannot be followed. */
function findUsers(
  workspace: OpenedWorkspace,
  solutions: readonly FoundSolution[],
  changed: PathSet,
): { users: Set<string>; others: string[] } {
  const { root, settings, problemIds } = workspace;
  const kinds = languagesOf(settings);
  const { listedFolders, libraries } = foldersOf(workspace);
  const hasSharedChange = libraries.some((library) => changed.touches(library));
  // A tsconfig.json, or a file that it extends, can say where an import leads.
  const hasNewAliases = changed.paths.some((path) => hasExtension(path, ['.json']));
  const nearby = changed.paths.filter((path) => listedFolders.some((folder) => isWithin(path, folder)));
  const concerned = new Set(
    kinds
      .filter((kind) => nearby.some((path) => mayBelongTo(path, kind) || !basename(path).includes('.')))
      .map(({ id }) => id),
  );
  const isWide = hasSharedChange || hasNewAliases;
  if (!isWide && concerned.size === 0) return { users: new Set(), others: [] };

  const programs = [
    ...solutions
      .filter(({ location }) => isWide || (location.neighbours && concerned.has(location.kind.id)))
      .map(({ location: { path, entry, kind } }): Program => {
        const files = path === entry ? [entry] : filesWithin(path).filter((file) => mayBelongTo(file, kind));
        return { entry, kind, files };
      }),
    ...(isWide ? programsAmong(filesWithin(join(root, 'problems')), kinds) : []),
  ].filter(({ kind }) => hasSharedChange || concerned.has(kind.id) || kind.imports.aliasesFor);
  const offered = [...new Set([...libraries.flatMap(filesWithin), ...changed.paths])].filter((path) =>
    libraries.some((library) => isWithin(path, library)),
  );
  const follow = createNeedsFollower({ listedFolders, libraries, offered });
  const users = new Set<string>();
  for (const program of programs) follow(program, (path) => changed.holds(path) && users.add(program.entry));

  const followed = new Set(solutions.flatMap(({ location }) => [location.path, location.entry]));
  const hasStrayReference = (id: string): boolean => {
    const typed = listedFolders.length > 0 && referenceNamedBy(workspace, id);
    const path = typed && findPath(root, typed);
    return !!path && !followed.has(path);
  };
  const others = problemIds.filter((id) => (isWide && mayNameOutsider(workspace, id)) || hasStrayReference(id));
  return { users, others };
}
