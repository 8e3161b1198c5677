import { posix, resolve } from 'node:path';
import { kindOf } from '../discovery/source-tree.ts';
import { isWithin } from '../files/paths.ts';
import { languagesOf } from '../languages/registry.ts';
import type { Message } from '../messages/message.ts';
import { joinParts } from '../messages/message.ts';
import { countOf, nameSome } from '../messages/phrases.ts';
import { CHECKING } from '../messages/runs.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import type { Repository } from './git/repository.ts';
import { filesNamingProblems } from './named-files.ts';

/** Lists the changed source files that name a problem, but are in no folder that the judge searches. */
export function findUnlistedFiles(
  repository: Repository,
  changedFiles: readonly string[],
  workspace: OpenedWorkspace,
): string[] {
  const { root, settings, problemIds } = workspace;
  const kinds = languagesOf(settings);
  const locate = (path: string): string => resolve(root, path).normalize();
  const listed = [...settings.solutions, ...settings.libraries].map(locate);
  const top = resolve(root, posix.relative(`/${repository.prefix}`, '/'));
  const unlisted = changedFiles.filter(
    (path) => kindOf(path, kinds) && !listed.some((one) => isWithin(resolve(top, path).normalize(), one)),
  );
  return filesNamingProblems(repository, unlisted, problemIds);
}

/** Names the first of the files, and the setting that would have them judged. */
export function describeUnlistedFiles(paths: readonly string[]): Message {
  const folders = new Set(paths.map((path) => posix.dirname(path).split('/')[0] ?? '.'));
  const hasOutsiders = folders.delete('..');
  const setting = `solutions: [${[...folders].map(yamlWord).join(', ')}]`;
  return joinParts(
    [
      CHECKING.unlisted({ count: countOf(paths.length, 'file') }),
      nameSome(paths, 1),
      ...(folders.size > 0 ? [CHECKING.listFolders(), setting] : []),
      ...(hasOutsiders ? [CHECKING.initAbove()] : []),
    ],
    '\n',
  );
}

function yamlWord(text: string): string {
  return /^[\p{L}.][\p{L}\d_./-]*$/u.test(text) ? text : JSON.stringify(text);
}
