import { foldersAbove, foldPath } from '../path-set.ts';
import type { TreeEntry } from './readable-paths.ts';
import { listGit, type Repository } from './repository.ts';

/** The files of a commit, by their paths from the top folder. Letter case and Unicode forms make no difference. */
export class CommitTree {
  readonly entries: readonly TreeEntry[];
  readonly #sorted: readonly { readonly key: string; readonly entry: TreeEntry }[];

  constructor(
    readonly repository: Repository,
    readonly commit: string,
  ) {
    this.entries = listEntries(repository, commit);
    this.#sorted = this.entries
      .map((entry) => ({ key: foldPath(entry.path), entry }))
      .sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  /** The file at a path, or else the link or submodule that the path leads through. */
  at(path: string): TreeEntry[] {
    const key = foldPath(path);
    return [key, ...foldersAbove(key)].flatMap((one) => this.#between(one, `${one}\0`));
  }

  /** The files below a folder. The top folder is `.`. */
  below(folder: string): readonly TreeEntry[] {
    // 0 is the character after the slash.
    return folder === '.' ? this.entries : this.#between(`${foldPath(folder)}/`, `${foldPath(folder)}0`);
  }

  #between(first: string, end: string): TreeEntry[] {
    return this.#sorted.slice(this.#countBefore(first), this.#countBefore(end)).map(({ entry }) => entry);
  }

  #countBefore(key: string): number {
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#sorted[middle]?.key ?? key) < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** Takes the index, and corrects it where the commit differs. `ls-tree` would read an object for every folder. */
function listEntries(repository: Repository, commit: string): TreeEntry[] {
  const entries = new Map<string, TreeEntry>();
  for (const record of listGit(repository, ['ls-files', '-z', '--stage'])) {
    const tab = record.indexOf('\t');
    const path = record.slice(tab + 1);
    entries.set(path, { mode: record.slice(0, 6), oid: record.slice(7, tab - 2), path });
  }
  const flags = ['--cached', '-z', '--no-renames', '--no-abbrev', '--ignore-submodules=none', '--ita-visible-in-index'];
  const records = listGit(repository, ['diff-index', ...flags, commit]);
  for (let at = 0; at < records.length; at += 2) {
    const [mode = '', , oid = ''] = records[at]?.slice(1).split(' ') ?? [];
    const path = records[at + 1] ?? '';
    if (Number(mode) === 0) entries.delete(path);
    else entries.set(path, { mode, oid, path });
  }
  return [...entries.values()];
}
