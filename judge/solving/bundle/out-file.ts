import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { contentOfFile } from '../../files/content.ts';
import { isSameFile, isWithin, realPathOf } from '../../files/paths.ts';
import { languagesOf } from '../../languages/registry.ts';
import { InputError } from '../../model/diagnostic.ts';
import { statOf } from '../../workspace/paths.ts';
import { findSolutions } from '../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import type { NamedFile } from '../exec/named-file.ts';
import { headingOf } from './bundle.ts';

/** Throws unless `out` is new or an earlier bundle of this file. `force` allows any other file but the source's own. */
export function checkOutFile(out: string, file: NamedFile, force: boolean): void {
  const refuse = (cause: string): never => {
    throw new InputError(`${out} ${cause}`);
  };
  const stats = statOf(out);
  if (!stats) {
    if (!statOf(dirname(out))?.isDirectory()) refuse('is in a folder that does not exist. Create the folder first.');
    return;
  }
  if (!stats.isFile()) refuse('is not a regular file. Give --out the name of a file.');
  const { files, entry } = file.source;
  const { hash } = contentOfFile(out);
  const isImported = Object.entries(files).some(([path, content]) => path !== entry && content.hash === hash);
  if (isSameFile(out, file.entry) || isImported) refuse('is part of the solution. Name another file with --out.');
  if (force || hash === files[entry]?.hash || readFileSync(out, 'utf8').startsWith(headingOf(file))) return;
  refuse('exists, and is not an earlier bundle of this file. Name another file, or add --force to replace it.');
}

/** Warns if `judge run` would take the written file for a solution, or for a part of one. */
export function warnOfPlace(out: string, workspace: OpenedWorkspace): string[] {
  if (workspace.problemIds.length === 0) return [];
  const real = realPathOf(out) ?? out;
  try {
    const { solutions } = findSolutions(workspace, languagesOf(workspace.settings));
    const holder = solutions.find(({ location }) => isWithin(real, realPathOf(location.path) ?? location.path));
    return holder ? [`\`judge run\` will judge the bundle too, as ${holder.path}. Write it somewhere else.`] : [];
  } catch (error) {
    // A fault in another problem's files is for `judge run` to report.
    if (error instanceof InputError) return [];
    throw error;
  }
}
