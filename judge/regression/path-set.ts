/** Spells alike the paths that some file system takes for the same. */
export function foldPath(path: string): string {
  return path.normalize('NFKC').toLowerCase();
}

/** The folders above a path, nearest first. The top of an absolute path is ''. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.lastIndexOf('/'); end >= 0; end = end > 0 ? path.lastIndexOf('/', end - 1) : -1)
    folders.push(path.slice(0, end));
  return folders;
}

/** A set of files and folders. No question takes longer when the set is large. */
export class PathSet {
  readonly paths: string[] = [];
  readonly #own = new Set<string>();
  readonly #above = new Set<string>();

  constructor(paths: Iterable<string> = []) {
    for (const path of paths) this.add(path);
  }

  add(path: string): void {
    const folded = foldPath(path);
    this.paths.push(path);
    this.#own.add(folded);
    for (const folder of foldersAbove(folded)) this.#above.add(folder);
  }

  /** Whether the path is in the set, or lies below a folder that is. */
  holds(path: string): boolean {
    const folded = foldPath(path);
    return this.#own.has(folded) || foldersAbove(folded).some((folder) => this.#own.has(folder));
  }

  /** Whether the set holds the path, or anything below it. */
  touches(path: string): boolean {
    return this.#above.has(foldPath(path)) || this.holds(path);
  }
}
