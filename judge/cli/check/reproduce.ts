import { join } from 'node:path';
import { packageRoot } from '../../files/package.ts';
import { findExecutable, isSameFile } from '../../files/paths.ts';
import type { CheckTarget } from '../../regression/check.ts';
import { shownCommand } from '../../regression/shell.ts';
import type { CheckFlags } from '../commands/check.ts';

/** Shows a failure that the working tree has. */
export function runCommand(
  path: string,
  caseName: string | undefined,
  subject: CheckTarget,
  flags: CheckFlags,
): string {
  return commandOf(['run', path, ...flag('--case', caseName)], subject, flags);
}

/** Shows a failure that takes another commit, or two versions, to see. */
export function checkCommand(path: string, subject: CheckTarget, flags: CheckFlags): string {
  const [rev, base] = [subject.range.rev, subject.range.base].map((revision) => revision?.commit.slice(0, 12));
  const range = [...flag('--rev', rev), ...(base ? ['--base', base] : ['--no-base'])];
  return commandOf(['check', path, ...range, ...flag('--max-slowdown', flags.maxSlowdown)], subject, flags);
}

function commandOf(words: readonly string[], { root, repository }: CheckTarget, flags: CheckFlags): string {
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

/** Under `npm run`, the PATH has folders that the user's shell has not. */
function judgeWords(): string[] {
  const [entry, onPath] = [join(packageRoot, 'dist/judge.cjs'), findExecutable('judge')];
  if (onPath && !onPath.includes('node_modules/.bin') && isSameFile(onPath, entry)) return ['judge'];
  return [findExecutable('node') ? 'node' : process.execPath, entry];
}

function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [name, String(value)];
}
