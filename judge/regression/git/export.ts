import { copyFileSync, lstatSync, mkdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { contentOfFile } from '../../files/content.ts';
import { isWithin, statOf } from '../../files/paths.ts';
import { KB } from '../../model/units.ts';
import { MODES, type TreeEntry } from './readable-paths.ts';
import { commitOf, findRepository, type Repository, runGit } from './repository.ts';
import { CommitTree } from './tree.ts';

/** These settings make git write the whole commit, leave no files in the repository, and start no hooks. */
const SETTINGS = [
  ...['core.splitIndex=false', 'core.sparseCheckout=false', 'index.sparse=false', 'core.fsmonitor=false'],
  ...['core.hooksPath=/dev/null', 'core.symlinks=true', 'submodule.recurse=false'],
].flatMap((setting) => ['-c', setting]);
const LFS_POINTER = /^version https:\/\/git-lfs\.\S+\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\nsize \d+\s*$/;

/** Writes the files of a commit into a folder as they are asked for, as a checkout would, through an index of its own. */
export class CommitExport {
  /** The paths that were asked for, but whose content this machine does not have. */
  readonly missing: string[] = [];
  readonly #written = new Set<TreeEntry>();
  readonly #env: NodeJS.ProcessEnv;

  constructor(
    readonly tree: CommitTree,
    readonly folder: string,
    private readonly index = `${folder}.judge-index`,
  ) {
    mkdirSync(folder, { recursive: true });
    this.#env = { GIT_INDEX_FILE: index, GIT_WORK_TREE: folder };
    // These files say how git converts the others.
    this.#stage(tree.entries.filter(({ path }) => path.endsWith('.gitattributes')));
  }

  /** Writes these files and folders, and all that their links lead to. It returns the paths of the new files. */
  add(paths: readonly string[]): string[] {
    const { tree, folder } = this;
    const wanted = new Set(paths.flatMap((path) => [...tree.at(path), ...tree.below(path)]));
    const entries = [...wanted].filter((entry) => !this.#written.has(entry));
    if (entries.length === 0) return [];
    this.#stage(entries);
    this.#git(['checkout-index', '--force', '-z', '--stdin'], entries.map(({ path }) => `${path}\0`).join(''));
    const targets: string[] = [];
    for (const entry of entries) {
      this.#written.add(entry);
      if (entry.mode === MODES.submodule) this.#addSubmodule(entry);
      else if (entry.mode === MODES.link) targets.push(...redirectLink(tree.repository, entry, folder));
      else if (!fillPointer(tree.repository, entry, folder)) this.missing.push(entry.path);
    }
    return [...entries.map(({ path }) => path), ...this.add(targets)];
  }

  #addSubmodule({ path, oid }: TreeEntry): void {
    const inner = findRepository(join(this.tree.repository.top, path));
    if (inner?.prefix !== '' || !commitOf(inner, oid)) return void this.missing.push(path);
    const exported = new CommitExport(new CommitTree(inner, oid), join(this.folder, path), `${this.index}-${oid}`);
    exported.add(['.']);
    this.missing.push(...exported.missing.map((missing) => `${path}/${missing}`));
  }

  #stage(entries: readonly TreeEntry[]): void {
    const input = entries.map(({ mode, oid, path }) => `${mode} ${oid}\t${path}\0`).join('');
    if (input) this.#git(['update-index', '-z', '--index-info'], input);
  }

  #git(args: readonly string[], input: string): void {
    runGit(this.tree.repository, [...SETTINGS, '-C', this.folder, ...args], { env: this.#env, input });
  }
}

/**
 * Points a link at the commit's file if its target is in the repository, and then returns that file's path. Otherwise
 * it points the link at its original target.
 */
function redirectLink({ top }: Repository, { path }: TreeEntry, folder: string): string[] {
  const link = join(folder, path);
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return [];
  const target = resolve(top, dirname(path), readlinkSync(link));
  const inside = isWithin(target, top) ? relative(top, target) || '.' : undefined;
  const wanted = inside ? join(folder, inside) : target;
  if (resolve(dirname(link), readlinkSync(link)) !== wanted) {
    rmSync(link);
    symlinkSync(wanted, link);
  }
  return inside ? [inside] : [];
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
