// A commit is judged with its own problems, so a problem that is only in the working tree protects no solution.
// This file must import nothing that is slow to load, because every check of a commit uses it.

import { join } from 'node:path';
import type { Message } from '../messages/message.ts';
import { joinParts } from '../messages/message.ts';
import { countOf, nameSome } from '../messages/phrases.ts';
import { CHECKING } from '../messages/runs.ts';
import { yamlFilesIn } from '../workspace/paths.ts';
import { listChangedFiles } from './git/changed.ts';
import type { Range } from './git/range.ts';
import { problemIdsAt } from './git/readable-paths.ts';
import type { Repository } from './git/repository.ts';
import { filesNamingProblems } from './named-files.ts';

const DOCUMENTS = /\.(md|txt|png|jpe?g|pdf|in|out|ans)$/i;

/** Lists the changed files that name a problem which the working tree has, and which the checked commit lacks. */
export function findFilesOfUncommittedProblems(repository: Repository, range: Range): string[] {
  if (!range.rev) return [];
  const { top, prefix } = repository;
  const listed = problemIdsAt(repository, range.rev.commit);
  if (!listed) return [];
  const committed = new Set(listed);
  const ids = [...yamlFilesIn(join(top, prefix, 'problems')).keys()].filter((id) => !committed.has(id));
  if (ids.length === 0) return [];
  const changed = listChangedFiles(repository, range).filter((path) => !DOCUMENTS.test(path));
  const own = changed
    .filter((path) => ids.some((id) => path.normalize().startsWith(`${prefix}solutions/${id}/`)))
    .map((path) => path.slice(prefix.length));
  return [...own, ...filesNamingProblems(repository, changed, ids)];
}

export function describeUncommittedProblems(paths: readonly string[]): Message {
  return joinParts(
    [
      CHECKING.uncommitted({ count: countOf(paths.length, 'changedFile') }),
      nameSome(paths, 1),
      CHECKING.commitProblems(),
    ],
    '\n',
  );
}
