import { filesNamingProblems } from '../named-files.ts';
import { PathSet } from '../path-set.ts';
import { listChangedFiles } from './changed.ts';
import { differencesBetween, differencesOfWorkingTree } from './differences.ts';
import type { Range } from './range.ts';
import { problemIdsAt, readablePaths } from './readable-paths.ts';
import type { Repository } from './repository.ts';

/** Returns true if git alone shows that nothing changed that a verdict depends on. If unsure, it returns false. */
export function isUntouched(repository: Repository, range: Range): boolean {
  const { rev, base } = range;
  if (!base) return false;
  const paths = rev
    ? differencesBetween(repository, base.commit, rev.commit)
    : differencesOfWorkingTree(repository, range)?.get(base.commit);
  if (!paths) return false;
  if (paths.length === 0) return true;
  const changed = new PathSet(paths);
  for (const readable of readablePaths(repository, base.commit))
    if (readable === '.' || changed.touches(readable)) return false;
  // A file elsewhere that names a problem may be a solution, which the full check points out.
  const ids = problemIdsAt(repository, base.commit) ?? [];
  return filesNamingProblems(repository, listChangedFiles(repository, range), ids).length === 0;
}
