import { join, resolve } from 'node:path';
import { isBareData, mayBelongTo } from '../discovery/imports.ts';
import { readThroughLinks } from '../discovery/nearby-files.ts';
import { filesWithin } from '../discovery/source-tree.ts';
import { contentOfFile } from '../files/content.ts';
import { isWithin, realPathOf, relativePath, statOf } from '../files/paths.ts';
import type { Files } from '../model/problem.ts';
import type { SourceKind } from '../model/settings.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import type { Secrets } from './secrets.ts';

export interface Library {
  /** The absolute path in the teacher's workspace. */
  readonly folder: string;
  /** The path in the handout. */
  readonly path: string;
}

export function listLibraries({ root, settings }: OpenedWorkspace): Library[] {
  return settings.libraries.map((typed, index) => {
    const folder = resolve(root, typed);
    return { folder, path: isWithin(folder, root) ? typed : `library-${index + 1}` };
  });
}

/** Copies the source files that a student's solution may import when it is graded. */
export function copyLibrary(
  { folder, path }: Library,
  root: string,
  kinds: readonly SourceKind[],
  secrets: Secrets,
): Files {
  if (isWithin(join(root, 'solutions'), folder)) return {};
  const real = realPathOf(folder) ?? folder;
  const files = filesWithin(folder).filter(
    (file) =>
      kinds.some((kind) => mayBelongTo(file, kind) && !isBareData(file, kind, readThroughLinks)) &&
      isWithin(realPathOf(file) ?? '/', real) &&
      statOf(file)?.isFile() &&
      !isWithin(file, join(root, 'testcases')) &&
      !secrets.isTeachers(file),
  );
  if (files.length > 0) secrets.refuseLostPrograms();
  return Object.fromEntries(files.map((file) => [`${path}/${relativePath(folder, file)}`, contentOfFile(file)]));
}
