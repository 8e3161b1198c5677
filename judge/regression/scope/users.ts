import { isBuiltin } from 'node:module';
import { extname, join } from 'node:path';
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
import { createLeadTest } from './leads.ts';
import { mayNameOutsider, referenceNamedBy } from './named-paths.ts';
import { createNeedsFollower, foldersOf, type Program, programsAmong } from './needs.ts';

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
  const entries = new Set(solutions.map(({ location }) => location.entry));
  const mayLead = hasFolder ? () => true : createLeadTest(importable.filter(isSource), { sources, entries, libraries });
  const mayUse = (program: Program): boolean => program.files.some(mayLead) || mayUseAlias(program);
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

/** An alias hides a file's name, also where the program reaches it through another file. */
function mayUseAlias({ kind, files }: Program): boolean {
  if (!kind.imports.aliasesFor) return false;
  const imports = files.flatMap((file) => kind.imports.importsIn(readThroughLinks(file), file));
  return imports.some(({ name }) => !isBuiltin(name));
}
