import { realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { statOf } from '../files/paths.ts';
import { InputError } from '../model/diagnostic.ts';

/** The folder that `-C` names, or else the nearest one at or above `cwd` that has problems/. */
export function findWorkspaceRoot(directoryFlag: string | undefined, cwd: string): string {
  const start = resolve(cwd, directoryFlag ?? '.');
  for (let folder = start; ; folder = dirname(folder)) {
    if (statOf(join(folder, 'problems'))?.isDirectory()) return realpathSync(folder);
    if (directoryFlag !== undefined || folder === dirname(folder)) break;
  }
  const where = directoryFlag === undefined ? `in ${start} or above it` : `in ${start}`;
  const cause = statOf(start) ? `There is no problems/ folder ${where}.` : `There is no folder ${start}.`;
  throw new InputError(`${cause} Start a workspace with \`judge init\`, or name one with -C DIR.`);
}
