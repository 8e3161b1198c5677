import { posix } from 'node:path';
import { PathSet } from '../path-set.ts';
import type { Range } from './range.ts';
import { listGit, type Repository } from './repository.ts';

/**
 * Lists the files that a range adds or edits, by their paths from the top folder. With no base, that is every file.
 * Files that git ignores are left out.
 */
export function listChangedFiles(repository: Repository, { rev, base }: Range): string[] {
  const diff = ['--name-only', '-z', '--no-renames', '--diff-filter=d'];
  if (rev && base) return listGit(repository, ['diff-tree', '-r', ...diff, base.commit, rev.commit]);
  if (rev) return listGit(repository, ['ls-tree', '-rz', '--name-only', rev.commit]);
  const untracked = listGit(repository, ['ls-files', '-z', '--others', '--exclude-standard']);
  if (!base) return [...listGit(repository, ['ls-files', '-z']), ...untracked];
  // `git diff` would rewrite the index, and `diff-index` alone takes a file that was only touched for a changed one.
  const edited = listGit(repository, ['status', '--porcelain', '-z', '--no-renames', '-uno'])
    .filter((record) => !record.slice(0, 2).includes('D'))
    .map((record) => record.slice(3));
  const staged = listGit(repository, ['diff-index', '--cached', ...diff, base.commit]);
  return [...new Set([...staged, ...edited, ...untracked])];
}

/** Makes a test of whether a file or folder has changed. The test takes a path from the workspace's root. */
export function createChangeTest({ prefix }: Repository, changedFiles: readonly string[]): (path: string) => boolean {
  const changed = new PathSet(changedFiles);
  // Git names a changed submodule, and not the files in it.
  return (path) => changed.touches(posix.join(prefix, path));
}
