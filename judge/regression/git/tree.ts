import { foldersAbove, foldPath } from '../path-set.ts';
import type { TreeEntry } from './readable-paths.ts';
import { listGit, type Repository } from './repository.ts';

interface KeyedEntry extends TreeEntry {
  /** The folded path. */
  readonly key: string;
}

export interface IndexEntry extends KeyedEntry {
  /** False where git was told not to look at the file, as in a sparse checkout. */
  readonly isWatched: boolean;
}

/** The files of a commit, by their paths from the top folder. Letter case and Unicode forms make no difference. */
export class CommitTree {
  /** They are sorted by their keys. */
  readonly entries: readonly KeyedEntry[];

  /** It corrects the index where the commit differs, because `ls-tree` would read an object for every folder. */
  constructor(
    readonly repository: Repository,
    commit: string,
    index = readIndex(repository),
  ) {
    const flags = [
      '--cached',
      '-z',
      '--no-renames',
      '--no-abbrev',
      '--ignore-submodules=none',
      '--ita-visible-in-index',
    ];
    const records = listGit(repository, ['diff-index', ...flags, commit]);
    const differing = new Map<string, KeyedEntry>();
    for (let at = 0; at < records.length; at += 2) {
      const [mode = '', , oid = ''] = records[at]?.slice(1).split(' ') ?? [];
      const path = records[at + 1] ?? '';
      differing.set(path, { mode, oid, path, key: foldPath(path) });
    }
    this.entries = [
      ...index.filter(({ path }) => !differing.has(path)),
      ...[...differing.values()].filter(({ mode }) => Number(mode) !== 0),
    ].sort((a, b) => (a.key < b.key ? -1 : 1));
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
    return this.entries.slice(this.#countBefore(first), this.#countBefore(end));
  }

  #countBefore(key: string): number {
    let [low, high] = [0, this.entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.entries[middle]?.key ?? key) < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function readIndex(repository: Repository): readonly IndexEntry[] {
  // A record is a tag, the mode, the object's id and the stage, and then a tab and the path.
  return listGit(repository, ['ls-files', '-z', '--stage', '-v']).map((record) => {
    const tab = record.indexOf('\t');
    const path = record.slice(tab + 1);
    return {
      mode: record.slice(2, 8),
      oid: record.slice(9, tab - 2),
      path,
      key: foldPath(path),
      isWatched: record[0] === 'H',
    };
  });
}
