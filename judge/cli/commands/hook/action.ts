import { resolve } from 'node:path';
import { word } from '../../../messages/words.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { listChangedFiles } from '../../../regression/git/changed.ts';
import { findRepository, type Repository } from '../../../regression/git/repository.ts';
import { installHook, uninstallHook } from '../../../regression/hook/install.ts';
import { CALL } from '../../../regression/hook/script.ts';
import { describeUnlistedFiles, findUnlistedFiles } from '../../../regression/unlisted.ts';
import { findWorkspaceRoot, openWorkspace } from '../../../workspace/workspace.ts';
import type { GlobalFlags } from '../../command.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { findRootOrHere } from '../../locate.ts';
import { say, shownPath, warn } from '../../output.ts';
import type { InstallFlags } from './options.ts';

export async function install(flags: InstallFlags): Promise<ExitCode> {
  const root = findWorkspaceRoot(flags.directory, process.cwd());
  const repository = requireRepository(root);
  const checkFlags = flags.maxSlowdown === undefined ? [] : ['--max-slowdown', String(flags.maxSlowdown)];
  const { path, isForeign } = installHook(repository, checkFlags);
  if (isForeign) {
    const advice = 'To have it call the judge too, put these lines at the top of its shell code:';
    process.stderr.write(`${shownPath(path)} is another hook, and was left as it is.\n${advice}\n\n${CALL}`);
    return EXIT.attention;
  }
  const gap = describeGap(repository, root);
  say(
    gap
      ? `The hook is installed in ${shownPath(path)}, but read the warning below.`
      : `Every push from this clone is now checked, by ${shownPath(path)}.`,
    'To skip it once: git push --no-verify',
  );
  if (gap) warn(gap);
  return EXIT.ok;
}

export async function uninstall(flags: GlobalFlags): Promise<ExitCode> {
  // The workspace may be gone already.
  const root = flags.directory === undefined ? findRootOrHere(flags) : resolve(flags.directory);
  const wasInstalled = uninstallHook(requireRepository(root));
  say(wasInstalled ? 'Pushes are no longer checked for this workspace.' : 'No hook was installed for this workspace.');
  return EXIT.ok;
}

/** Says why the hook would miss some solutions, if it would. */
function describeGap(repository: Repository, root: string): string | undefined {
  try {
    const unlisted = findUnlistedFiles(repository, listChangedFiles(repository, {}), openWorkspace(root));
    return unlisted.length > 0 ? word(describeUnlistedFiles(unlisted)) : undefined;
  } catch (error) {
    if (error instanceof InputError) return `No push can be checked until this is fixed:\n${error.message}`;
    throw error;
  }
}

function requireRepository(root: string): Repository {
  const repository = findRepository(root);
  if (repository) return repository;
  throw new InputError(`Git finds no repository at ${root}. Start one with \`git init\`.`);
}
