import { join, resolve } from 'node:path';
import { contentOfFile } from '../../files/content.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { Files, Problem } from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import { relativePath, statOf } from '../../workspace/paths.ts';
import { filesWithin, hasExtension } from '../../workspace/solutions/source-tree.ts';
import { loadProblems, type OpenedWorkspace } from '../../workspace/workspace.ts';

export interface Library {
  /** The absolute path in the teacher's workspace. */
  readonly folder: string;
  /** The path in the handout. */
  readonly path: string;
}

/** Tells whether a file, given by its absolute path, is a solution or a generator. */
export type SecretTest = (path: string) => boolean;

export function listLibraries({ root, settings }: OpenedWorkspace): Library[] {
  return settings.libraries.map((typed, index) => {
    const folder = resolve(root, typed);
    return { folder, path: isWithin(folder, root) ? typed : `library-${index + 1}` };
  });
}

/** Covers every problem of the workspace, because a library may hold the generator of next week's problem. */
export function createSecretTest(
  workspace: OpenedWorkspace,
  kinds: readonly SourceKind[],
  roles: 'generators' | 'all',
): SecretTest {
  const { root, problemIds } = workspace;
  const programs = problemIds
    .flatMap((id) => loadIfSound(workspace, id, kinds))
    .flatMap((problem) => {
      const { generator, checker, interactor, groups } = problem;
      const validators = [problem, ...groups].flatMap((owner) => owner.validators ?? []);
      return roles === 'all' ? [generator, ...validators, checker, interactor] : [generator];
    });
  const paths = [
    ...problemIds.map((id) => `solutions/${id}`),
    ...programs.flatMap((program) => (program && 'path' in program ? program.path : [])),
  ];
  const secrets = paths.flatMap((path) => realPathOf(resolve(root, path)) ?? []);
  const isListed = createListedTest(workspace);
  return (path) => {
    const real = realPathOf(path) ?? path;
    return isListed(real) || secrets.some((secret) => isWithin(real, secret));
  };
}

/** All of a folder that `solutions` lists is secret, except a library or problems/ that lies further down in it. */
function createListedTest({ root, settings }: OpenedWorkspace): SecretTest {
  const realPathsOf = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => realPathOf(resolve(root, path)) ?? []);
  const folders = realPathsOf(settings.solutions);
  const open = realPathsOf(['problems', ...settings.libraries]);
  return (path) =>
    folders.some(
      (folder) =>
        isWithin(path, folder) && !open.some((one) => one !== folder && isWithin(one, folder) && isWithin(path, one)),
    );
}

/** Copies the source files that a student's solution may import when it is graded. */
export function copyLibrary(
  { folder, path }: Library,
  root: string,
  kinds: readonly SourceKind[],
  isSecret: SecretTest,
): Files {
  if (isWithin(join(root, 'solutions'), folder)) return {};
  const real = realPathOf(folder) ?? folder;
  const extensions = kinds.flatMap((kind) => [...kind.extensions, ...kind.companions]);
  const files = filesWithin(folder).filter(
    (file) =>
      hasExtension(file, extensions) &&
      isWithin(realPathOf(file) ?? '/', real) &&
      statOf(file)?.isFile() &&
      !isWithin(file, join(root, 'testcases')) &&
      !isSecret(file),
  );
  return Object.fromEntries(files.map((file) => [`${path}/${relativePath(folder, file)}`, contentOfFile(file)]));
}

/** An error in a problem that is not handed out must not stop the handout. */
function loadIfSound(workspace: OpenedWorkspace, id: string, kinds: readonly SourceKind[]): Problem[] {
  try {
    return loadProblems(workspace, [id], kinds);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
