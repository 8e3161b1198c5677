import { basename, resolve } from 'node:path';
import { followImports } from '../../discovery/imports.ts';
import { reachOnDisk } from '../../discovery/nearby-files.ts';
import { realPathOf, statOf } from '../../files/paths.ts';
import { languagesOf } from '../../languages/registry.ts';
import { InputError } from '../../model/diagnostic.ts';
import { type Problem, type Source, SourceError } from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import { findPath, suggestPath } from '../../workspace/paths.ts';
import { type FoundSolution, findSolutions } from '../../workspace/solutions/solutions.ts';
import { kindOf, readSource, type SourceLocation } from '../../workspace/solutions/source.ts';
import { loadProblems, type OpenedWorkspace } from '../../workspace/workspace.ts';

/** A program that the user named on the command line. It need not belong to a problem. */
export interface NamedFile {
  /** The absolute path of the file that starts the program. */
  readonly entry: string;
  readonly source: Source;
  readonly problem?: Problem;
}

/** Reads the file as `judge run` would. A file with no problem is read with the files that it imports. */
export function readNamedFile(workspace: OpenedWorkspace, typed: string, problemId?: string): NamedFile {
  const path = findPath(workspace.root, typed);
  if (path === undefined) {
    const fix = suggestPath(workspace.root, typed, ' Check the path.');
    throw new InputError(`There is no file ${typed}.${fix}`);
  }
  const kinds = languagesOf(workspace.settings);
  const found = findSolution(workspace, kinds, path, problemId);
  const location = found?.location ?? locateAlone(workspace, kinds, path);
  const [problem] = found ? loadProblems(workspace, [found.problem], kinds) : [];
  try {
    return { entry: location.entry, source: readSource(location), problem };
  } catch (error) {
    throw error instanceof SourceError ? new InputError(error.message) : error;
  }
}

function findSolution(
  workspace: OpenedWorkspace,
  kinds: readonly SourceKind[],
  path: string,
  problemId: string | undefined,
): FoundSolution | undefined {
  const problems = problemId === undefined ? undefined : [problemId];
  let solutions: readonly FoundSolution[] = [];
  try {
    ({ solutions } = findSolutions(workspace, kinds, { paths: [path], problems }));
  } catch (error) {
    // A fault of the named file itself means that it is no problem's solution. It can still be run.
    const isAboutFile = ({ file }: { file?: string }): boolean => basename(file ?? '') === basename(path);
    if (problems || !(error instanceof InputError) || !error.faults.every(isAboutFile)) throw error;
  }
  const [first, second] = solutions;
  if (second) throw new InputError(`${path} holds ${solutions.length} solutions. Name one, such as ${first?.path}.`);
  if (!first && problems) throw new InputError(`${path} is not a solution to ${problemId}. Leave out --problem.`);
  // A helper file in a solution's folder is found as that whole solution, which is not what the user named.
  const isHelper = first && statOf(path)?.isFile() && realPathOf(first.location.entry) !== realPathOf(path);
  return isHelper && !problems ? undefined : first;
}

function locateAlone({ root, settings }: OpenedWorkspace, kinds: readonly SourceKind[], path: string): SourceLocation {
  if (statOf(path)?.isDirectory()) throw new InputError(`${path} is a folder. Name the file that starts the program.`);
  const entry = realPathOf(path) ?? path;
  const kind = kindOf(entry, kinds);
  if (!kind) {
    const known = kinds.flatMap(({ extensions }) => extensions).join(' ');
    throw new InputError(`${path} is not a program in a known language. Name a file that ends in one of ${known}.`);
  }
  const libraries = settings.libraries.flatMap((library) => realPathOf(resolve(root, library)) ?? []);
  // The file's folder is not taken whole, since it may be a home folder.
  const reach = { ...reachOnDisk(entry, kind, { folder: '/', closed: [] }), top: undefined, isWide: true };
  const { files: packageFiles } = followImports([entry], kind, reach);
  return { path: entry, entry, kind, libraries, bounds: [entry, ...libraries], packageFiles };
}
