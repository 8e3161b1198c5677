import { foldersAbove, foldPath } from '../path-set.ts';
import { entriesOf, type TreeEntry } from './readable-paths.ts';
import type { Repository } from './repository.ts';

/** The files of a commit, by their paths from the top folder. Letter case and Unicode forms make no difference. */
export class CommitTree {
  readonly entries: readonly TreeEntry[];
  readonly #sorted: readonly { readonly key: string; readonly entry: TreeEntry }[];

  constructor(
    readonly repository: Repository,
    readonly commit: string,
  ) {
    this.entries = entriesOf(repository, commit, []);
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
