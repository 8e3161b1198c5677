// This file must import nothing that is slow to load, because a check of an unchanged workspace ends here.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { realPathOf } from '../../../files/paths.ts';
import { word } from '../../../messages/words.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { CheckTarget } from '../../../regression/check.ts';
import { pushedRanges } from '../../../regression/git/pushed.ts';
import { type Revision, rangeOf } from '../../../regression/git/range.ts';
import { findRepository } from '../../../regression/git/repository.ts';
import { isUntouched } from '../../../regression/git/untouched.ts';
import { describeUncommittedProblems, findFilesOfUncommittedProblems } from '../../../regression/uncommitted.ts';
import { plainText } from '../../../reporters/shared/plain-text.ts';
import { findWorkspaceRoot } from '../../../workspace/root.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import type { CheckFlags } from './options.ts';

export async function check(flags: CheckFlags, typed: readonly string[]): Promise<ExitCode> {
  const root = findWorkspaceRoot(flags.directory, process.cwd());
  const repository = findRepository(root);
  // A solution in another commit may not exist on the disk, so a path that leads nowhere from here starts at the workspace.
  const isFromRoot = (path: string): boolean =>
    /^solutions(\/|$)/.test(path) || !(/^\.\.?\//.test(path) || existsSync(path));
  const paths = typed.map((path) => resolve(isFromRoot(path) ? root : '.', path));
  return checkTarget(
    { root, repository, range: rangeOf(repository, { rev: flags.rev, base: flags.base }), paths },
    flags,
  );
}

export async function checkPush(flags: CheckFlags, name = '', url = name): Promise<ExitCode> {
  if (process.stdin.isTTY) throw new InputError('This command is for git to call. Run `judge check` instead.');
  // The branch that is checked out may lack the workspace that a pushed one has.
  const folder = flags.directory === undefined ? findWorkspaceRoot(undefined, process.cwd()) : resolve(flags.directory);
  const root = realPathOf(folder) ?? folder;
  const repository = findRepository(root);
  if (!repository) throw new InputError(`Git finds no repository at ${root}.`);
  for (const range of pushedRanges(repository, await text(process.stdin), { name, url })) {
    const exitCode = await checkTarget({ root, repository, range, paths: [] }, { ...flags, isPush: true });
    if (exitCode !== EXIT.ok) return exitCode;
  }
  return EXIT.ok;
}

async function checkTarget(target: CheckTarget, flags: CheckFlags): Promise<ExitCode> {
  const { repository, range, paths } = target;
  const place = flags.isPush && repository?.prefix ? `${repository.prefix} in ` : '';
  const what = place + (range.rev ? nameOf(range.rev) : 'the working tree');
  const wantsReport = flags.json || flags.out !== undefined || flags.format !== undefined;
  if (
    repository &&
    range.base &&
    !range.warning &&
    !wantsReport &&
    paths.length === 0 &&
    isUntouched(repository, range)
  ) {
    const leftOut = findFilesOfUncommittedProblems(repository, range);
    const lines =
      leftOut.length > 0
        ? `? ${word(describeUncommittedProblems(leftOut))}`.split('\n')
        : [`✓ Nothing changed between ${nameOf(range.base)} and ${what}`];
    process.stdout.write(`${lines.map(plainText).join('\n')}\n`);
    return EXIT.ok;
  }
  const heading = range.base
    ? `Checking ${what} against ${nameOf(range.base)}`
    : `Checking ${what} with no base: ${range.noBase}.\nEvery solution must meet its expectation.`;
  (flags.json ? process.stderr : process.stdout).write(`${heading.split('\n').map(plainText).join('\n')}\n\n`);
  return (await import('./full-check.ts')).runFullCheck(target, flags, range.base && nameOf(range.base));
}

function nameOf({ name, commit }: Revision): string {
  return commit.startsWith(name) ? commit.slice(0, 7) : `${name} (${commit.slice(0, 7)})`;
}
