import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { resultKeyOf } from '../executor/keys.ts';
import type { Session } from '../executor/session.ts';
import { isWithin, realPathOf, relativePath, statOf } from '../files/paths.ts';
import { languagesOf } from '../languages/registry.ts';
import type { Message } from '../messages/message.ts';
import { CHECKING } from '../messages/runs.ts';
import { type Diagnostic, InputError } from '../model/diagnostic.ts';
import type { Problem, Solution } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';
import { findPath, withPathMapping } from '../workspace/paths.ts';
import { solutionOf } from '../workspace/selection.ts';
import { type FoundSolutions, findSolutions, type Wanted } from '../workspace/solutions/solutions.ts';
import { loadProblems, type OpenedWorkspace, openWorkspace } from '../workspace/workspace.ts';
import { CommitExport } from './git/export.ts';
import type { Revision } from './git/range.ts';
import { readablePaths } from './git/readable-paths.ts';
import type { Repository } from './git/repository.ts';
import { CommitTree } from './git/tree.ts';
import { PartialExport } from './scope/partial-export.ts';
import type { Scope } from './scope/scope.ts';

/** One version of a workspace, or the part of it that is in a scope. */
export interface WorkspaceVersion {
  readonly workspace: OpenedWorkspace;
  readonly problems: ReadonlyMap<string, Problem>;
  /** The errors of each problem that does not load, by problem id. */
  readonly faults: ReadonlyMap<string, readonly Diagnostic[]>;
  readonly solutions: readonly Solution[];
  readonly warnings: readonly Message[];
}

export interface VersionSession {
  readonly version: WorkspaceVersion;
  readonly session: Session;
}

export interface VersionSessions {
  readonly after: VersionSession;
  readonly before?: VersionSession;
}

interface ReadOptions extends Pick<Wanted, 'isChanged'> {
  /** Folders to search besides the workspace's own `solutions`. */
  readonly folders?: readonly string[];
}

export function fingerprintOf({ workspace, problems }: WorkspaceVersion, solution: Solution): string {
  return resultKeyOf(workspace.settings, problems.get(solution.problem), solution);
}

/** Reads a workspace. It throws only for an error that affects every problem. */
export function readVersion(root: string, { folders = [], isChanged }: ReadOptions = {}): WorkspaceVersion {
  const opened = openWorkspace(root);
  const onDisk = folders
    .flatMap((folder) => findPath(root, folder) ?? [])
    .filter((path) => statOf(path)?.isDirectory());
  const searched = new Set([...onDisk.map((path) => relativePath(root, path) || '.'), ...opened.settings.solutions]);
  const workspace = { ...opened, settings: { ...opened.settings, solutions: [...searched] } };
  return loadVersion(
    workspace,
    findSolutions(workspace, languagesOf(workspace.settings), { isChanged }),
    workspace.problemIds,
  );
}

/** Reads the part of the working tree that is in the scope. */
export function readScope({ workspace, found, ids }: Scope): WorkspaceVersion {
  const isInScope = (id: string): boolean => ids.has(id.normalize());
  const solutions = found.solutions.filter(({ problem }) => isInScope(problem));
  return loadVersion(workspace, { ...found, solutions }, workspace.problemIds.filter(isInScope));
}

/** Reads one problem and its solutions. */
export function readVersionOf(root: string, id: string): WorkspaceVersion {
  const workspace = openWorkspace(root);
  return loadVersion(workspace, findSolutions(workspace, languagesOf(workspace.settings), { ids: [id] }), [id]);
}

function loadVersion(workspace: OpenedWorkspace, found: FoundSolutions, ids: readonly string[]): WorkspaceVersion {
  const kinds = languagesOf(workspace.settings);
  const problems = new Map<string, Problem>();
  const faults = new Map<string, readonly Diagnostic[]>();
  for (const id of ids) {
    try {
      for (const problem of loadProblems(workspace, [id], kinds)) problems.set(id, problem);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.set(id, error.faults);
    }
  }
  const solutions = found.solutions.map((one) => solutionOf(one, problems.get(one.problem)));
  return { workspace, problems, faults, solutions, warnings: found.warnings };
}

/**
 * The workspace of a commit, which is written below `exportRoot` for as long as it is needed. A base gets the newer
 * version's `folders` of solutions, so that listing a folder does not make its old failures new.
 */
export function readCommit(
  repository: Repository,
  { commit }: Revision,
  exportRoot: string,
  { folders = [], isChanged, scope }: ReadOptions & { readonly scope?: Scope } = {},
): WorkspaceVersion {
  const { top, prefix } = repository;
  const exported = new CommitExport(
    scope?.trees.get(commit) ?? new CommitTree(repository, commit),
    join(exportRoot, top),
  );
  const root = resolve(exported.folder, prefix);
  const partial = scope && new PartialExport(exported, scope);
  if (!partial) {
    exported.add([...readablePaths(repository, commit), ...(folders.length > 0 ? [prefix.slice(0, -1) || '.'] : [])]);
    // Git stores no empty folder, so the commit's judge.yaml may name one that it lacks.
    for (const path of folders) if (!findPath(root, path)) createIfPossible(join(root, path), root);
  }
  const mapPath = (path: string, base: string): string => {
    const mapped = toExportedPath(exportRoot, top, path);
    partial?.addNamed(toOriginalPath(exportRoot, mapped), toOriginalPath(exportRoot, base));
    return mapped;
  };
  const version = withPathMapping(mapPath, () =>
    partial ? readPartial(root, scope, partial, isChanged) : readVersion(root, { folders, isChanged }),
  );
  const settings = withOwnToolchains(version.workspace.settings, exportRoot);
  const gaps = exported.missing.map((path) => CHECKING.leftOut({ path }));
  return { ...version, workspace: { ...version.workspace, settings }, warnings: [...version.warnings, ...gaps] };
}

function readPartial(
  root: string,
  scope: Scope,
  partial: PartialExport,
  isChanged: Wanted['isChanged'],
): WorkspaceVersion {
  const workspace = { ...openWorkspace(root), ...partial.listing };
  const found = findSolutions(workspace, languagesOf(workspace.settings), {
    isChanged,
    known: partial.knownFor(workspace),
  });
  // A settled solution is written too if another file imports it, or names it.
  const settled = new Map(scope.settled.map(({ path, problem }) => [path.normalize(), problem]));
  const solutions = found.solutions.filter(({ path, problem }) => settled.get(path.normalize()) !== problem);
  const solved = new Set(solutions.map(({ problem }) => problem));
  const ids = workspace.problemIds.filter((id) => solved.has(id) || scope.ids.has(id.normalize()));
  partial.addProblems(ids);
  const version = loadVersion(workspace, { ...found, solutions }, ids);
  partial.addStatementFiles([...version.problems.values()]);
  return version;
}

/** Makes a folder, unless a file is in the way or a link would put it outside `root`. */
function createIfPossible(path: string, root: string): void {
  let above = path;
  while (!statOf(above)) above = dirname(above);
  if (statOf(above)?.isDirectory() && isWithin(realPathOf(above) ?? above, realPathOf(root) ?? root))
    mkdirSync(path, { recursive: true });
}

/** A toolchain within the repository, such as a virtual environment, belongs to the machine and not to the commit. */
function withOwnToolchains(settings: Settings, exportRoot: string): Settings {
  const moved = (path: string): string => toOriginalPath(exportRoot, path);
  const languages = Object.entries(settings.languages).map(([id, language]) => {
    const { command, readable } = language;
    const paths = { ...(command && { command: moved(command) }), ...(readable && { readable: readable.map(moved) }) };
    return [id, { ...language, ...paths }];
  });
  return { ...settings, languages: Object.assign(Object.create(null), Object.fromEntries(languages)) };
}

// A commit is exported to its repository's own absolute path, below `exportRoot`, which stands for the machine's root.
// A path that is absolute, or leaves the repository, can then mean the same as in a checkout.
/** Maps a path into `exportRoot`. A path in the repository gives the commit's file; others link to the real one. */
function toExportedPath(exportRoot: string, top: string, path: string): string {
  const own = toOriginalPath(exportRoot, path);
  if (isWithin(own, top) || isWithin(top, own)) return join(exportRoot, own);
  const real = realPathOf(own);
  if (real && isWithin(real, top)) return join(exportRoot, real);
  let branch = own;
  while (!isWithin(top, dirname(branch))) branch = dirname(branch);
  if (existsSync(branch) && !existsSync(join(exportRoot, branch))) symlinkSync(branch, join(exportRoot, branch));
  return join(exportRoot, own);
}

function toOriginalPath(exportRoot: string, path: string): string {
  return isWithin(path, exportRoot) ? sep + relative(exportRoot, path) : path;
}
