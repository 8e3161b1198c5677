import { join } from 'node:path';
import { packageRoot } from '../../../files/package.ts';
import { findExecutable, isSameFile } from '../../../files/paths.ts';
import type { CheckTarget } from '../../../regression/check.ts';
import { shownCommand } from '../../../reporters/shared/shell.ts';
import type { CheckFlags } from './options.ts';

/** Returns a command that shows a failure in the working tree. */
export function runCommandLine(
  path: string,
  caseName: string | undefined,
  target: CheckTarget,
  flags: CheckFlags,
): string {
  return buildCommandLine(['run', path, ...flag('--case', caseName)], target, flags);
}

/** Returns a command that shows a failure in another commit, or a difference between two commits. */
export function checkCommandLine(path: string, target: CheckTarget, flags: CheckFlags): string {
  const rev = target.range.rev?.commit.slice(0, 12);
  const base = target.range.base?.commit.slice(0, 12);
  const range = [...flag('--rev', rev), ...(base ? ['--base', base] : ['--no-base'])];
  return buildCommandLine(['check', path, ...range, ...flag('--max-slowdown', flags.maxSlowdown)], target, flags);
}

function buildCommandLine(words: readonly string[], { root, repository }: CheckTarget, flags: CheckFlags): string {
  // A hook cannot tell from which folder the push was made.
  const directory = flags.isPush ? (repository?.prefix ? root : undefined) : flags.directory;
  return shownCommand([
    ...judgeWords(),
    ...flag('-C', directory),
    ...words,
    ...flag('--time-scale', flags.timeScale),
    ...flag('--runner', flags.runner),
    ...flag('--without', flags.without?.join(',')),
  ]);
}

/** Returns the words that start the judge in the user's shell, whose PATH lacks the folders that `npm run` adds. */
function judgeWords(): string[] {
  const entry = join(packageRoot, 'dist/judge.cjs');
  const onPath = findExecutable('judge');
  if (onPath && !onPath.includes('node_modules/.bin') && isSameFile(onPath, entry)) return ['judge'];
  return [findExecutable('node') ? 'node' : process.execPath, entry];
}

function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [name, String(value)];
}
