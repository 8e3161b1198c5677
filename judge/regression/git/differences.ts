import { statusOf } from './changed.ts';
import type { Range } from './range.ts';
import { MODES } from './readable-paths.ts';
import { commitOf, listGit, type Repository } from './repository.ts';
import { type IndexEntry, readIndex } from './tree.ts';

const GENERATED = /(^|\/)(node_modules|__pycache__|\.judge|\.DS_Store)(\/|$)/;

type Differences = ReadonlyMap<string, readonly string[]>;

const indexes = new WeakMap<Range, readonly IndexEntry[]>();
const inWorkingTree = new WeakMap<Range, Differences | undefined>();

/** Git's index, which is read once for each range. */
export function indexFor(repository: Repository, range: Range): readonly IndexEntry[] {
  const index = indexes.get(range) ?? readIndex(repository);
  indexes.set(range, index);
  return index;
}

/** Lists the files that two commits do not have alike, by their paths from the top folder. */
export function differencesBetween(repository: Repository, first: string, second: string): string[] {
  const args = ['diff-tree', '-r', '-z', '--name-only', '--ignore-submodules=none', first, second];
  return first === second ? [] : listGit(repository, args);
}

/**
 * Lists, for each commit of the range, the files and folders in which the working tree may differ from it. It returns
 * undefined where nothing is committed yet. Git is asked once for each range.
 */
export function differencesOfWorkingTree(repository: Repository, range: Range): Differences | undefined {
  const list = (head: string): Differences => {
    const own = uncommitted(repository, range).map((path) => path.replace(/\/$/, ''));
    const commits = [range.base, range.rev].flatMap((one) => one?.commit ?? []);
    return new Map(commits.map((commit) => [commit, [...differencesBetween(repository, commit, head), ...own]]));
  };
  if (!inWorkingTree.has(range)) {
    const head = commitOf(repository, 'HEAD');
    inWorkingTree.set(range, head === undefined ? undefined : list(head));
  }
  return inWorkingTree.get(range);
}

/** Lists uncommitted changes, ignored files (the workspace may use them), and paths that git does not check. */
function uncommitted(repository: Repository, range: Range): string[] {
  const isGenerated = (path: string): boolean =>
    GENERATED.test(path) || path.startsWith(`${repository.prefix}reports/`);
  // A tracked file always counts, even if its name looks like that of a generated file.
  const changed = statusOf(repository, range)
    .filter((record) => !(/^[?!]/.test(record) && isGenerated(record.slice(3))))
    .map((record) => record.slice(3));
  const unwatched = indexFor(repository, range)
    .filter(({ isWatched, mode }) => !isWatched || mode === MODES.submodule)
    .map(({ path }) => path);
  return [...changed, ...unwatched];
}
