import { basename, dirname, join, relative, resolve } from 'node:path';
import { createLibraryAdder } from '../../discovery/libraries.ts';
import type { PathMatch } from '../../discovery/path-match.ts';
import { idNamed } from '../../discovery/problem-id.ts';
import { siteOfPath } from '../../discovery/sites.ts';
import { kindOf, readingOnce } from '../../discovery/source-tree.ts';
import { isWithin, realPathOf, relativePath, statOf } from '../../files/paths.ts';
import { SKIPPED } from '../../messages/files.ts';
import type { Message } from '../../messages/message.ts';
import { word } from '../../messages/words.ts';
import { type Diagnostic, InputError } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import { compareText } from '../../model/report/result.ts';
import type { SourceKind } from '../../model/settings.ts';
import { findPath, suggestPath } from '../paths.ts';
import { loadProblems, type OpenedWorkspace } from '../workspace.ts';
import { kindOfNamedHeader, realLocationOf, solutionOfFile, solutionsInFolder } from './any-folder.ts';
import { noteUnused, withoutTests } from './folder-files.ts';
import { isInProblemFolder, ownSolutions } from './in-workspace.ts';
import { createLister, listedFolderOf, listedSolutions } from './listed.ts';
import { createGivenFinder, createSiteFinder, mayBeGivenBy } from './problem-facts.ts';
import { type FoundSolution, forgetUnchanged, isWanted, type Search, skip, warningsOf } from './search.ts';

export type { FoundSolution };

export interface Wanted {
  /** The paths are absolute. With no paths or `ids`, solutions/ and the listed folders are searched. */
  readonly paths?: readonly string[];
  /** Problems that are named in place of a path. Their solutions are added to those of the paths. */
  readonly ids?: readonly string[];
  readonly problems?: readonly string[];
  /** If this is set, only a changed file gets a warning that its problem or language is missing. */
  readonly isChanged?: (path: string) => boolean;
  /** For a partial copy of a workspace: what is known of the problems and folders from the whole one. */
  readonly known?: Pick<Search, 'groups'> & ProblemFacts;
}

export type ProblemFacts = Required<Pick<Search, 'siteOf' | 'givenOf' | 'mayBeGiven'>>;

export interface FoundSolutions {
  /** The solutions are sorted by problem and path. */
  readonly solutions: readonly FoundSolution[];
  readonly warnings: readonly Message[];
  /** The absolute paths that a change to any problem may give to another problem, or to none. */
  readonly contested: ReadonlySet<string>;
}

/** Finds solutions without loading their problems. One `InputError` reports all the wrong paths or problem ids. */
export function findSolutions(
  workspace: OpenedWorkspace,
  kinds: readonly SourceKind[],
  wanted: Wanted = {},
): FoundSolutions {
  return readingOnce(() => searchFor(workspace, kinds, wanted));
}

function searchFor(workspace: OpenedWorkspace, kinds: readonly SourceKind[], wanted: Wanted): FoundSolutions {
  const contested = new Set<string>();
  const search = { ...createSearch(workspace, kinds, wanted), contested };
  const ids = resolveIds(workspace, wanted.ids ?? []);
  const named = [
    ...(wanted.paths ?? []).map((path) => solutionsNamed(search, path)),
    ...ids.filter((id) => isWanted(search, id)).map((id) => allOwn({ ...search, wantedIds: [id] })),
  ];
  const results = wanted.paths?.length || ids.length > 0 ? named : [allOwn(search)];
  const diagnostics = results.flatMap((result) => (Array.isArray(result) ? [] : [result]));
  if (diagnostics.length > 0) throw new InputError(diagnostics);
  const found = results.flatMap((result) => (Array.isArray(result) ? result : []));
  const solutions = [...new Map(found.map((one) => [`${one.problem}/${one.path}`, one])).values()];
  solutions.sort((a, b) => compareText(a.problem, b.problem) || compareText(a.path, b.path));
  for (const solution of solutions) noteUnused(search, solution);
  if (wanted.isChanged) forgetUnchanged(search, wanted.isChanged);
  return {
    solutions: solutions.map((one) => withoutTests(search, one)),
    warnings: warningsOf(search),
    contested,
  };
}

export interface NamedProblem {
  readonly id: string;
  /** The domain of the site that the solutions' folder or file is named after, if any. */
  readonly site: string | undefined;
  /** The solutions, relative to the workspace. */
  readonly paths: readonly string[];
}

/**
 * Lists every problem that the workspace's solutions name, whether it exists or not, once for each site.
 * With `wantedIds`, it may leave out any other.
 */
export function findNamedProblems(
  workspace: OpenedWorkspace,
  kinds: readonly SourceKind[],
  wantedIds: readonly string[] = [],
): NamedProblem[] {
  const search = { ...createSearch(workspace, kinds, {}), wantedIds };
  const found = readingOnce(() => allOwn(search)).map(({ problem, path }) => ({ id: problem, path }));
  const missing = [...(search.missingIds ?? [])].map(([path, id]) => ({ id, path: relativePath(search.root, path) }));
  const named = [...found, ...missing].map((one) => ({ ...one, site: siteOfPath(one.path) }));
  return [...groupBy(named, ({ id, site }) => `${id}/${site}`).values()].flatMap((same) =>
    same.slice(0, 1).map(({ id, site }) => ({ id, site, paths: same.map(({ path }) => path) })),
  );
}

function createSearch(workspace: OpenedWorkspace, kinds: readonly SourceKind[], wanted: Wanted): Search {
  const { root, problemIds, settings } = workspace;
  return {
    root,
    kinds,
    problemIds,
    solutionsFolder: join(root, 'solutions'),
    listedFolders: settings.solutions.map((folder) => resolve(root, folder)),
    libraries: settings.libraries.map((library) => resolve(root, library)),
    wantedIds: resolveIds(workspace, wanted.problems ?? []),
    namedPaths: wanted.paths?.flatMap((path) => findPath(root, path) ?? []),
    skipped: new Map(),
    missingIds: new Map(),
    ...(wanted.known ?? factsOf(workspace, kinds)),
    addLibraries: createLibraryAdder(root, settings.libraries, listedFoldersInLibraries(workspace)),
  };
}

export function factsOf(workspace: OpenedWorkspace, kinds: readonly SourceKind[]): ProblemFacts {
  return {
    siteOf: createSiteFinder(workspace),
    givenOf: createGivenFinder(workspace, (id) => loadProblems(workspace, [id], kinds)[0]),
    mayBeGiven: (id, path) => mayBeGivenBy(workspace, id, path),
  };
}

/** The listed folders that lie within a library. A solution from elsewhere must not get their files. */
export function listedFoldersInLibraries({ root, settings }: OpenedWorkspace): string[] {
  const libraries = settings.libraries.map((library) => resolve(root, library));
  const folders = settings.solutions.map((folder) => resolve(root, folder));
  return folders.filter((folder) => libraries.some((library) => isWithin(folder, library)));
}

function resolveIds(workspace: OpenedWorkspace, typed: readonly string[]): string[] {
  const unknown = typed.filter((name) => !workspace.specFiles.has(name.normalize()));
  // Loading a problem that does not exist throws, with a suggestion.
  if (unknown.length > 0) loadProblems(workspace, unknown, []);
  return [...new Set(typed.flatMap((name) => idNamed(workspace.problemIds, name) ?? []))];
}

function allOwn(search: Search): FoundSolution[] {
  const own = statOf(search.solutionsFolder) ? ownSolutions(search, search.solutionsFolder) : [];
  return [...own, ...listedSolutions(search, search.root)];
}

function solutionsNamed(search: Search, typed: string): FoundSolution[] | Diagnostic {
  const { root, solutionsFolder } = search;
  const existing = findPath(root, typed);
  if (existing === undefined) {
    const name = basename(typed);
    const fix = /^\d+[a-z]?$/i.test(name)
      ? ` If you mean the problem ${name}, ${search.problemIds.includes(name) ? 'give its id alone' : `run \`judge new ${name}\` first`}.`
      : suggestPath(root, typed, ' Check the path.');
    return { file: shown(root, typed), message: `There is no such file or folder.${fix}` };
  }
  const path = asOwnPath(search, existing) ?? realLocationOf(existing);
  if (!statOf(path)?.isDirectory()) return solutionsOfFile(search, path);
  if (isInProblemFolder(search, path)) return ownSolutions(search, path);
  if (path === solutionsFolder) return [...ownSolutions(search, path), ...listedSolutions(search, path)];
  const folder = realPathOf(path) === root ? root : path;
  const own = isWithin(root, folder) ? allOwn(search) : listedSolutions(search, folder);
  return [...own, ...(listedFolderOf(search, folder) ? [] : solutionsInFolder(search, folder))];
}

function solutionsOfFile(search: Search, path: string): FoundSolution[] | Diagnostic {
  const file = shown(search.root, path);
  const isOwn = isInProblemFolder(search, path);
  const own = isOwn ? ownSolutions(search, path) : listedSolutions(search, path);
  if (own.length > 0) return own;
  const kind = kindOf(path, search.kinds) ?? kindOfNamedHeader(search, path);
  if (kind === undefined) {
    const known = search.kinds.flatMap(({ extensions }) => extensions).join(' ');
    const fix = `A solution ends in one of ${known}; add others under \`languages\` in judge.yaml.`;
    return { file, message: `This is not a program in a known language. ${fix}` };
  }
  if (isOwn) {
    if (search.skipped.get('unwanted')?.has(path) || search.skipped.get('given')?.has(path)) return [];
    return { file, message: 'Hidden files, installed packages and libraries are not solutions. Move or rename it.' };
  }
  const found = solutionOfFile(search, { entry: path, kind });
  if ('ids' in found) {
    return {
      file,
      message: explainMismatch(found),
      ...(found.ids.length === 0 && !found.otherSiteId && { namesNoProblem: true }),
    };
  }
  if (!isWanted(search, found.problem)) return skip(search, 'unwanted', path);
  const folder = listedFolderOf(search, path);
  return [folder ? createLister(search, folder)(found) : found];
}

function explainMismatch({ ids, missingId, otherSiteId }: PathMatch): string {
  const fix = 'Name one with --problem ID.';
  if (missingId)
    return `There is no problem ${missingId}. To add it, run \`judge new ${missingId}\`, or name another with --problem ID.`;
  if (otherSiteId)
    return `It is in the folder of another site than the problem with its id. ${word(SKIPPED.giveAddress())}`;
  if (ids.length > 1) return `Its path fits the problems ${ids.join(' and ')}. ${fix}`;
  return `Its path does not tell which problem it solves. ${fix}`;
}

/** If a path leads into solutions/, even through links, this returns it as spelled from the workspace's root. */
function asOwnPath({ solutionsFolder }: Search, path: string): string | undefined {
  const realFolder = realPathOf(solutionsFolder);
  if (realFolder === undefined) return undefined;
  let own: string | undefined;
  for (let above = path; above !== dirname(above); above = dirname(above)) {
    const real = realPathOf(above);
    if (real && isWithin(real, realFolder))
      own = join(solutionsFolder, relative(realFolder, real), relative(above, path));
  }
  return own;
}

function shown(root: string, path: string): string {
  return isWithin(path, root) ? relativePath(root, path) : path;
}
