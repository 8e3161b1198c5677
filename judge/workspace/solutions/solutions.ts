import { dirname, join, relative, resolve } from 'node:path';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { type Diagnostic, InputError } from '../../model/diagnostic.ts';
import { compareText } from '../../model/report/result.ts';
import type { SourceKind } from '../../model/settings.ts';
import { findPath, relativePath, statOf, suggestPath } from '../paths.ts';
import { noteStrays } from '../strays.ts';
import { loadProblems, type OpenedWorkspace } from '../workspace.ts';
import { createHandoutFinder } from './called.ts';
import { isInProblemFolder, ownSolutions } from './in-workspace.ts';
import { createLibraryAdder } from './libraries.ts';
import { kindOfNamedHeader, realLocationOf, solutionOfFile, solutionsInFolder } from './outside.ts';
import { type FoundSolution, isWanted, type Search, skip, warningsOf } from './search.ts';
import { kindOf } from './source-tree.ts';

export type { FoundSolution };

export interface Wanted {
  /** The paths are absolute. With no paths, solutions/ is searched. */
  readonly paths?: readonly string[];
  readonly problems?: readonly string[];
}

export interface FoundSolutions {
  /** The solutions are sorted by problem and path. */
  readonly solutions: readonly FoundSolution[];
  readonly warnings: readonly string[];
}

/** Finds solutions without loading their problems. One `InputError` reports all the wrong paths or problem ids. */
export function findSolutions(
  workspace: OpenedWorkspace,
  kinds: readonly SourceKind[],
  wanted: Wanted = {},
): FoundSolutions {
  const { root, problemIds, settings } = workspace;
  const search: Search = {
    root,
    kinds,
    problemIds,
    solutionsFolder: join(root, 'solutions'),
    libraries: settings.libraries.map((library) => resolve(root, library)),
    wantedIds: resolveIds(workspace, wanted.problems ?? []),
    skipped: new Map(),
    handoutOf: createHandoutFinder(root, (id) => loadProblems(workspace, [id], kinds)[0]),
    addLibraries: createLibraryAdder(root, settings.libraries),
  };
  const results = wanted.paths?.length
    ? wanted.paths.map((path) => solutionsNamed(search, path))
    : [
        allOwn(search),
        ...settings.solutions.map((folder) =>
          solutionsInFolder(search, resolve(root, folder)).map((one) => ({ ...one, names: [one.path] })),
        ),
      ];
  const diagnostics = results.flatMap((result) => (Array.isArray(result) ? [] : [result]));
  if (diagnostics.length > 0) throw new InputError(diagnostics);
  const found = results.flatMap((result) => (Array.isArray(result) ? result : []));
  const solutions = [...new Map(found.map((one) => [`${one.problem}/${one.path}`, one])).values()];
  solutions.sort((a, b) => compareText(a.problem, b.problem) || compareText(a.path, b.path));
  for (const solution of solutions) noteStrays(search, solution);
  return { solutions, warnings: warningsOf(search) };
}

function resolveIds(workspace: OpenedWorkspace, typed: readonly string[]): string[] {
  const onDisk = new Map(workspace.problemIds.map((id) => [id.normalize(), id]));
  const unknown = typed.filter((name) => !onDisk.has(name.normalize()));
  // Loading a problem that does not exist throws, with a suggestion.
  if (unknown.length > 0) loadProblems(workspace, unknown, []);
  return [...new Set(typed.flatMap((name) => onDisk.get(name.normalize()) ?? []))];
}

function allOwn(search: Search): FoundSolution[] {
  return statOf(search.solutionsFolder) ? ownSolutions(search, search.solutionsFolder) : [];
}

function solutionsNamed(search: Search, typed: string): FoundSolution[] | Diagnostic {
  const { root, solutionsFolder } = search;
  const existing = findPath(root, typed);
  if (existing === undefined) {
    const fix = suggestPath(root, typed, ' Check the path.');
    return { file: shown(root, typed), message: `There is no such file or folder.${fix}` };
  }
  const path = asOwnPath(search, existing) ?? realLocationOf(existing);
  if (!statOf(path)?.isDirectory()) return solutionsOfFile(search, path);
  if (path === solutionsFolder || isInProblemFolder(search, path)) return ownSolutions(search, path);
  const folder = realPathOf(path) === root ? root : path;
  return [...(isWithin(root, folder) ? allOwn(search) : []), ...solutionsInFolder(search, folder)];
}

function solutionsOfFile(search: Search, path: string): FoundSolution[] | Diagnostic {
  const file = shown(search.root, path);
  const isOwn = isInProblemFolder(search, path);
  const own = isOwn ? ownSolutions(search, path) : [];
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
  if (!found) return { file, message: 'Its path does not tell which problem it solves. Name one with --problem ID.' };
  return isWanted(search, found.problem) ? [found] : skip(search, 'unwanted', path);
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
