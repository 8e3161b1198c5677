import { copyFileSync, lstatSync, mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { contentOfFile } from '../../files/content.ts';
import { isWithin, statOf } from '../../files/paths.ts';
import { KB } from '../../model/units.ts';
import { entriesOf, MODES, readablePaths, type TreeEntry } from './readable-paths.ts';
import { commitOf, findRepository, type Repository, runGit } from './repository.ts';

/** These settings make git write the whole commit, leave no files in the repository, and start no hooks. */
const SETTINGS = [
  ...['core.splitIndex=false', 'core.sparseCheckout=false', 'index.sparse=false', 'core.fsmonitor=false'],
  ...['core.hooksPath=/dev/null', 'core.symlinks=true', 'submodule.recurse=false'],
].flatMap((setting) => ['-c', setting]);
const LFS_POINTER = /^version https:\/\/git-lfs\.\S+\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\nsize \d+\s*$/;

/**
 * Writes what a commit's workspace can read into `folder`, as a checkout would, through an index of its own.
 * `more` names further paths to write. Returns the paths whose content this machine does not have.
 */
export function exportCommit(
  repository: Repository,
  commit: string,
  folder: string,
  more: readonly string[] = [],
): string[] {
  return exportPaths(repository, commit, [...readablePaths(repository, commit), ...more], folder);
}

function exportPaths(repository: Repository, commit: string, paths: readonly string[], folder: string): string[] {
  mkdirSync(folder, { recursive: true });
  const env = { GIT_INDEX_FILE: `${folder}.judge-index`, GIT_WORK_TREE: folder };
  const input = runGit(repository, ['--literal-pathspecs', 'ls-tree', '-rz', '--name-only', commit, '--', ...paths]);
  runGit(repository, [...SETTINGS, '-C', folder, 'read-tree', commit], { env });
  runGit(repository, [...SETTINGS, '-C', folder, 'checkout-index', '--force', '-z', '--stdin'], { env, input });
  rmSync(env.GIT_INDEX_FILE, { force: true });
  return entriesOf(repository, commit, paths).flatMap((entry) => {
    if (entry.mode === MODES.submodule) return exportSubmodule(repository, entry, folder);
    if (entry.mode !== MODES.link) return fillPointer(repository, entry, folder) ? [] : [entry.path];
    redirectLink(repository, entry, folder);
    return [];
  });
}

function exportSubmodule({ top }: Repository, { path, oid }: TreeEntry, folder: string): string[] {
  const inner = findRepository(join(top, path));
  if (inner?.prefix !== '' || !commitOf(inner, oid)) return [path];
  return exportPaths(inner, oid, ['.'], join(folder, path)).map((missing) => `${path}/${missing}`);
}

/** Points a link at the commit's file if its target is in the repository, and otherwise at its original target. */
function redirectLink({ top }: Repository, { path }: TreeEntry, folder: string): void {
  const link = join(folder, path);
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const target = resolve(top, dirname(path), readlinkSync(link));
  const wanted = isWithin(target, top) ? join(folder, relative(top, target)) : target;
  if (resolve(dirname(link), readlinkSync(link)) === wanted) return;
  rmSync(link);
  symlinkSync(wanted, link);
}

/** Replaces a Git LFS pointer, which is not case data, with the working tree's file. Returns false if that differs. */
function fillPointer({ top }: Repository, { path }: TreeEntry, folder: string): boolean {
  const exported = join(folder, path);
  const own = join(top, path);
  const stats = statOf(exported);
  const hash = stats?.isFile() && stats.size < KB && LFS_POINTER.exec(readFileSync(exported, 'latin1'))?.[1];
  if (!hash) return true;
  rmSync(exported);
  if (!statOf(own)?.isFile() || contentOfFile(own).hash !== hash) return false;
  copyFileSync(own, exported);
  return true;
}
