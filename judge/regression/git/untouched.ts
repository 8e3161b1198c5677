import { parse } from 'node:path';
import { filesNamingProblems } from '../named-files.ts';
import { listChangedFiles } from './changed.ts';
import type { Range } from './range.ts';
import { entriesOf, MODES, readablePaths } from './readable-paths.ts';
import { commitOf, listGit, type Repository } from './repository.ts';

const STATUS = ['status', '--porcelain', '-z', '--no-renames', '-unormal', '--ignored=matching'];
const GENERATED = /(^|\/)(node_modules|__pycache__|\.judge|\.DS_Store)(\/|$)/;

/** Returns true if git alone shows that nothing changed that a verdict depends on. If unsure, it returns false. */
export function isUntouched(repository: Repository, { rev, base }: Range): boolean {
  if (!base) return false;
  const commit = rev?.commit ?? commitOf(repository, 'HEAD');
  if (!commit) return false;
  const committed =
    commit === base.commit
      ? []
      : listGit(repository, ['diff-tree', '-r', '-z', '--name-only', '--ignore-submodules=none', base.commit, commit]);
  const changed = [...committed, ...(rev ? [] : uncommitted(repository))];
  if (changed.length === 0) return true;
  if (readablePaths(repository, base.commit).some((readable) => changed.some((path) => overlap(path, readable))))
    return false;
  // A file elsewhere that names a problem may be a solution, which the full check points out.
  const ids = entriesOf(repository, base.commit, [`${repository.prefix}problems`]).map(({ path }) => parse(path).name);
  return filesNamingProblems(repository, listChangedFiles(repository, { rev, base }), ids).length === 0;
}

/** Lists uncommitted changes, ignored files (the workspace may use them), and paths that git does not check. */
function uncommitted(repository: Repository): string[] {
  const isGenerated = (path: string): boolean =>
    GENERATED.test(path) || path.startsWith(`${repository.prefix}reports/`);
  // A tracked file always counts, even if its name looks like that of a generated file.
  const changed = listGit(repository, [...STATUS, '--ignore-submodules=all'])
    .filter((record) => !(/^[?!]/.test(record) && isGenerated(record.slice(3))))
    .map((record) => record.slice(3));
  const unwatched = listGit(repository, ['ls-files', '-z', '--stage', '-v'])
    .filter((record) => !record.startsWith('H ') || record.startsWith(MODES.submodule, 2))
    .map((record) => record.slice(record.indexOf('\t') + 1));
  return [...changed, ...unwatched];
}

function overlap(path: string, readable: string): boolean {
  const asFolder = (name: string): string => name.toLowerCase().normalize().replace(/\/?$/, '/');
  const a = asFolder(path);
  const b = asFolder(readable);
  return readable === '.' || a.startsWith(b) || b.startsWith(a);
}
