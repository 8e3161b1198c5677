import { posix, resolve } from 'node:path';
import { kindOf } from '../discovery/source-tree.ts';
import { isWithin } from '../files/paths.ts';
import { languagesOf } from '../languages/registry.ts';
import { counted } from '../model/units.ts';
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
  return filesNamingProblems(repository, changedFiles, problemIds).filter(
    (path) => kindOf(path, kinds) && !listed.some((folder) => isWithin(locate(path), folder)),
  );
}

/** Names the first of the files, and the setting that would have them judged. */
export function describeUnlistedFiles(paths: readonly string[]): string {
  const folders = new Set(paths.map((path) => posix.dirname(path).split('/')[0] ?? '.'));
  const hasOutsiders = folders.delete('..');
  const setting = `solutions: [${[...folders].map(yamlWord).join(', ')}]`;
  return [
    `The judge does not check ${counted(paths.length, 'file')} whose path names a problem:`,
    `${paths[0]}${paths.length > 1 ? ` and ${paths.length - 1} more` : ''}`,
    ...(folders.size > 0 ? ['To have such files checked, add their folders to judge.yaml:', setting] : []),
    ...(hasOutsiders ? ['To check a folder outside the workspace, run `judge init --solutions DIR` above it.'] : []),
  ].join('\n');
}

function yamlWord(text: string): string {
  return /^[\p{L}.][\p{L}\d_./-]*$/u.test(text) ? text : JSON.stringify(text);
}
