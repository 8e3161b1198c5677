import { existsSync, lstatSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin, statOf } from '../../files/paths.ts';
import { writeAtomically } from '../../files/write.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { Repository } from '../git/repository.ts';
import { gatePath, pathFromGit, readGate, writeGate } from './gate.ts';
import { addLefthookScript, findLefthookFile, removeLefthookScript } from './lefthook.ts';
import { addCall, callsGate, readScript, removeCall } from './script.ts';

interface InstalledHook {
  /** The file that calls the judge, or should. */
  readonly path: string;
  /** True if a hook that the judge did not write is at `path`. That hook was not changed. */
  readonly isForeign: boolean;
}

export function installHook(repository: Repository, flags: readonly string[]): InstalledHook {
  const { path, isHusky, hasStubs } = hookOf(repository);
  if (statOf(dirname(path))?.isDirectory() === false) {
    throw new InputError(`core.hooksPath is ${dirname(path)}, which turns hooks off. Unset it, or name a folder.`);
  }
  const script = readScript(path);
  const lefthookFile = isHusky ? undefined : findLefthookFile(repository.top);
  if (lefthookFile) addLefthookScript(lefthookFile, repository.top);
  const gate = gatePath(repository);
  writeGate(gate, new Map([...readGate(gate), [repository.prefix, flags]]));
  if (lefthookFile && /lefthook/i.test(script)) return { path: lefthookFile, isForeign: false };

  const isForeign = !isHusky && !callsGate(script) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  // If lefthook has no pre-push hook yet, our hook is used until `lefthook install` replaces it.
  if (!isForeign) addCall(path, hasStubs);
  countUser(repository, path, true);
  return { path, isForeign };
}

/** Returns false if the workspace had no hook. The hook stays while another workspace or repository needs it. */
export function uninstallHook(repository: Repository): boolean {
  const gate = gatePath(repository);
  const guarded = new Map(readGate(gate));
  const wasGuarded = guarded.delete(repository.prefix);
  writeGate(gate, guarded);
  if (guarded.size > 0) return wasGuarded;
  const { path } = hookOf(repository);
  if (countUser(repository, path, false) === 0) removeCall(path);
  // A hook may have been installed in the default folder before core.hooksPath was set.
  removeCall(join(dirname(gate), 'hooks/pre-push'));
  const lefthookFile = findLefthookFile(repository.top);
  if (lefthookFile) removeLefthookScript(lefthookFile, repository.top);
  return wasGuarded;
}

/** Husky points git at .husky/ or, from version 9, at stubs of its own in .husky/_/. */
function hookOf(repository: Repository): { path: string; isHusky: boolean; hasStubs: boolean } {
  const hooks = pathFromGit(repository, ['--git-path', 'hooks']);
  const hasStubs = basename(hooks) === '_' && (basename(dirname(hooks)) === '.husky' || existsSync(join(hooks, 'h')));
  const folder = hasStubs ? dirname(hooks) : hooks;
  return { path: join(folder, 'pre-push'), isHusky: hasStubs || basename(folder) === '.husky', hasStubs };
}

/** Keeps the list of repositories that use a hook outside their own folders. Returns their number. */
function countUser(repository: Repository, hook: string, isUser: boolean): number {
  const gate = gatePath(repository);
  if (isWithin(hook, repository.top) || isWithin(hook, dirname(gate))) return 0;
  const list = `${hook}.judge-users`;
  const listed = Buffer.from(readScript(list), 'latin1').toString().split('\n');
  const users = [...listed.filter((other) => other !== gate && statOf(other)), ...(isUser ? [gate] : [])];
  if (users.length > 0) writeAtomically(list, `${users.join('\n')}\n`);
  else if (statOf(list)) rmSync(list);
  return users.length;
}
