// Finds files that look like solutions but lie where the judge does not search, so that a check is not silent on them.
// This file must import nothing that is slow to load, because every check uses it.
import { existsSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { matchPath } from '../discovery/path-match.ts';
import { listProblemsIn } from '../workspace/listing.ts';
import { createSiteFinder } from '../workspace/solutions/problem-facts.ts';
import type { Repository } from './git/repository.ts';

const OWN_FOLDERS = /^(problems|testcases|solutions|reports)\//;
const TOOL_FOLDERS = /(^|\/)(\.[^./][^/]*|dist|build|out|target|node_modules|__pycache__)\//;

/** Of paths from the top folder, keeps those outside the standard folders that name a problem, as paths from the workspace. */
export function filesNamingProblems(
  repository: Repository,
  paths: readonly string[],
  ids: readonly string[],
): string[] {
  const root = resolve(repository.top, repository.prefix);
  const outside = paths
    .map((path) => ({ path, near: posix.relative(`/${repository.prefix}`, `/${path}`) }))
    .filter(({ near }) => !OWN_FOLDERS.test(near) && !TOOL_FOLDERS.test(near));
  if (outside.length === 0) return [];
  const search = { root, problemIds: ids, siteOf: createSiteFinder({ root, ...listProblemsIn(root) }) };
  return outside
    .filter(({ near }) => matchPath(search, root, join(root, near))?.ids.length)
    .filter(({ path }) => !isInOtherWorkspace(repository, path))
    .map(({ near }) => near);
}

function isInOtherWorkspace({ top, prefix }: Repository, path: string): boolean {
  for (let folder = dirname(path); folder !== '.' && !prefix.startsWith(`${folder}/`); folder = dirname(folder)) {
    const has = (name: string): boolean => existsSync(join(top, folder, name));
    if (has('problems') && (has('testcases') || has('judge.yaml'))) return true;
  }
  return false;
}
