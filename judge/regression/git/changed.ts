import { posix } from 'node:path';
import { PathSet } from '../path-set.ts';
import type { Range } from './range.ts';
import { listGit, listGitMeanwhile, type Repository } from './repository.ts';

const STATUS = ['status', '--porcelain', '-z', '--no-renames', '-uall', '--ignored=matching'];
const statuses = new WeakMap<Range, readonly string[]>();

/** The records of `git status`, with ignored paths. Git reads every folder for them, so it is asked once for a range. */
export function statusOf(repository: Repository, range: Range): readonly string[] {
  const records = statuses.get(range) ?? listGit(repository, STATUS);
  statuses.set(range, records);
  return records;
}

/** Has git find the status while the caller does other work. */
export async function prepareStatus(repository: Repository, range: Range): Promise<void> {
  const records = statuses.get(range) ?? (await listGitMeanwhile(repository, STATUS));
  if (records) statuses.set(range, records);
}

/**
 * Lists the files that a range adds or edits, by their paths from the top folder. With no base, that is every file.
 * Files that git ignores are left out.
 */
export function listChangedFiles(repository: Repository, range: Range): string[] {
  const { rev, base } = range;
  const diff = ['--name-only', '-z', '--no-renames', '--diff-filter=d'];
  if (rev && base) return listGit(repository, ['diff-tree', '-r', ...diff, base.commit, rev.commit]);
  if (rev) return listGit(repository, ['ls-tree', '-rz', '--name-only', rev.commit]);
  if (!base) return listGit(repository, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  // `git diff` would rewrite the index, and `diff-index` alone takes a file that was only touched for a changed one.
  const edited = statusOf(repository, range)
    .filter((record) => !/[D!]/.test(record.slice(0, 2)))
    .map((record) => record.slice(3));
  const staged = listGit(repository, ['diff-index', '--cached', ...diff, base.commit]);
  return [...new Set([...staged, ...edited])];
}

/** Makes a test of whether a file or folder has changed. The test takes a path from the workspace's root. */
export function createChangeTest({ prefix }: Repository, changedFiles: readonly string[]): (path: string) => boolean {
  const changed = new PathSet(changedFiles);
  // Git names a changed submodule, and not the files in it.
  return (path) => changed.touches(posix.join(prefix, path));
}
