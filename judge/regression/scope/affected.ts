// Tells which problems some changed paths may bear on, without loading a problem. It says yes when in doubt, since the
// keys of those problems' solutions then decide. The other problems, and their solutions, are sure to be unchanged.
import { readlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isEntryName } from '../../discovery/source-tree.ts';
import { relativePath } from '../../files/paths.ts';
import { languagesOf } from '../../languages/registry.ts';
import { stemOf } from '../../workspace/paths.ts';
import type { FoundSolution } from '../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import { foldersAbove, PathSet } from '../path-set.ts';
import { findProblemsNaming } from './named-paths.ts';
import { foldersOf } from './needs.ts';
import { findUsers } from './users.ts';

export interface Affected {
  /** The ids in NFC. They include those of problems that were removed. */
  readonly ids: ReadonlySet<string>;
  /** The folders, in or among the listed ones, in which each item is searched by itself. */
  readonly groups: ReadonlySet<string>;
  /** The file or folder that a search needs whole, to tell which solution a path belongs to. */
  unitOf(path: string): string;
}

/** Reading this many problems costs no more than finding the ones to leave out, and shows the errors in all of them. */
export const FEW_PROBLEMS = 20;
export const OWN_FOLDERS = ['problems', 'testcases', 'solutions'];
export const SETTINGS_FILES = ['judge.yaml', 'judge.yml'];

/** The paths are absolute, and may be folders. It returns undefined if the change may bear on every problem. */
export function findAffected(
  workspace: OpenedWorkspace,
  solutions: readonly FoundSolution[],
  paths: readonly string[],
): Affected | undefined {
  const { root, settings } = workspace;
  const changed = new PathSet(paths);
  const shared = [...SETTINGS_FILES, ...OWN_FOLDERS, ...settings.solutions];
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

/** A link changes with what it leads to, which may be another link. */
export function addChangedLinks(changed: PathSet, links: readonly string[]): void {
  const leadsToChange = (link: string): boolean => {
    try {
      return changed.touches(resolve(dirname(link), readlinkSync(link)));
    } catch {
      // With core.symlinks off, git writes a link as a plain file.
      return true;
    }
  };
  for (let count = -1; count < changed.paths.length; ) {
    count = changed.paths.length;
    for (const link of links) if (!changed.holds(link) && leadsToChange(link)) changed.add(link);
  }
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
