import { isBuiltin } from 'node:module';
import { extname, join } from 'node:path';
import { mayBelongTo } from '../../discovery/imports.ts';
import { readThroughLinks } from '../../discovery/nearby-files.ts';
import { filesWithin, hasExtension, leavesWithin } from '../../discovery/source-tree.ts';
import { isWithin } from '../../files/paths.ts';
import { languagesOf } from '../../languages/registry.ts';
import { memoize } from '../../model/memoize.ts';
import type { FoundSolution } from '../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import type { PathSet } from '../path-set.ts';
import { createLeadTest } from './leads.ts';
import { mayNameOutsider } from './named-paths.ts';
import { createNeedsFollower, foldersOf, type Program, programsAmong } from './needs.ts';

/** Finds the entries of the programs that may import a changed file, and the problems with a program that is not followed. */
export function findUsers(
  workspace: OpenedWorkspace,
  solutions: readonly FoundSolution[],
  changed: PathSet,
): { users: Set<string>; others: string[] } {
  const { root, settings, problemIds } = workspace;
  const { listedFolders, libraries } = foldersOf(workspace);
  const problemsFolder = join(root, 'problems');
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
  const isSource = (path: string): boolean => kinds.some((kind) => mayBelongTo(path, kind));
  const listedSources = listedFolders.flatMap(filesWithin).filter(isSource);
  const entries = new Set(solutions.map(({ location }) => location.entry));
  // A problem may name a file that is no solution as its reference.
  const helpers = listedSources.filter((path) => !entries.has(path) && !isWithin(path, problemsFolder));
  const locations = solutions
    .map(({ location }) => location)
    .filter(({ neighbours, kind }) => (isWide || neighbours) && kinds.some(({ id }) => id === kind.id));
  const programs = [
    ...locations.map(({ path, entry, kind, packageFiles = [] }): Program => {
      const own = path === entry ? [entry] : filesWithin(path).filter((file) => mayBelongTo(file, kind));
      return { entry, kind, files: [...own, ...packageFiles] };
    }),
    ...programsAmong(helpers, kinds),
    ...(isWide ? programsAmong(filesWithin(problemsFolder), kinds) : []),
  ];
  const sources = [...offered.filter(isSource), ...listedSources];
  const mayLead = hasFolder ? () => true : createLeadTest(importable.filter(isSource), { sources, entries, libraries });
  const mayUse = (program: Program): boolean => program.files.some(mayLead) || mayUseAlias(program);
  const follow = createNeedsFollower({ listedFolders, libraries, offered });
  const isChanged = memoize((path: string) => changed.holds(path));
  // The files behind a link to a folder are not followed, so any of them may import the change.
  const users = new Set([
    ...locations
      .filter(({ path, entry }) => path !== entry && linkedFoldersIn(path).length > 0)
      .map(({ entry }) => entry),
    ...(isWide ? linkedFoldersIn(problemsFolder) : []),
  ]);
  for (const program of programs.filter(mayUse)) follow(program, (path) => isChanged(path) && users.add(program.entry));
  return { users, others: isWide ? problemIds.filter((id) => mayNameOutsider(workspace, id)) : [] };
}

function linkedFoldersIn(folder: string): string[] {
  return leavesWithin(folder).flatMap(({ path, isFolder }) => (isFolder ? path : []));
}

/** An alias hides a file's name, also where the program reaches it through another file. */
function mayUseAlias({ kind, files }: Program): boolean {
  if (!kind.imports.aliasesFor) return false;
  const imports = files.flatMap((file) => kind.imports.importsIn(readThroughLinks(file), file));
  return imports.some(({ name }) => !isBuiltin(name));
}
