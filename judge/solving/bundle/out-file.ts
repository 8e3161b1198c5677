import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { contentOf, contentOfFile } from '../../files/content.ts';
import { type OutputFolder, refuseConflicts, writeOutput } from '../../files/output-folder.ts';
import { isSameFile, isWithin, realPathOf, statOf } from '../../files/paths.ts';
import { recordElsewhere } from '../../files/written-record.ts';
import { languagesOf } from '../../languages/registry.ts';
import { InputError } from '../../model/diagnostic.ts';
import { findSolutions } from '../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import type { NamedFile } from '../exec/named-file.ts';
import { headingOf } from './bundle.ts';

/** Throws unless `out` is new or an unedited bundle of this file. `force` allows any other file but the source's own. */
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
  if (force || hash === files[entry]?.hash) return;
  if (!isBundleOf(out, file))
    refuse('exists, and is not an earlier bundle of this file. Name another file, or add --force to replace it.');
  refuseConflicts(folderOf(out), [basename(out)], ['edited']);
}

/** Writes the bundle. An earlier file that may hold edits is kept beside it. It returns warnings. */
export function writeOutFile(out: string, bytes: Buffer): string[] {
  const files = new Map([[basename(out), contentOf(bytes)]]);
  const kept = writeOutput(folderOf(out), { files, keepsAt: () => `${out}.kept` });
  return kept.map(
    ({ path, keptAt }) => `The earlier ${path} may hold your edits, so it is kept as ${basename(keptAt)}.`,
  );
}

function folderOf(out: string): OutputFolder {
  return { path: dirname(out), record: recordElsewhere(out), recognise: () => 'unknown' };
}

function isBundleOf(out: string, file: NamedFile): boolean {
  return readFileSync(out, 'utf8').startsWith(headingOf(file));
}

/** Warns if `judge run` would take the written file for a solution, or for a part of one. */
export function warnOfPlace(out: string, workspace: OpenedWorkspace): string[] {
  const { root, settings, problemIds } = workspace;
  const real = realPathOf(out) ?? out;
  const searched = ['solutions', ...settings.solutions].flatMap((folder) => realPathOf(resolve(root, folder)) ?? []);
  if (problemIds.length === 0 || !searched.some((folder) => isWithin(real, folder) || isWithin(resolve(out), folder)))
    return [];
  try {
    const { solutions } = findSolutions(workspace, languagesOf(settings));
    const holder = solutions.find(({ location }) => isWithin(real, realPathOf(location.path) ?? location.path));
    return holder ? [`\`judge run\` will judge the bundle too, as ${holder.path}. Write it somewhere else.`] : [];
  } catch (error) {
    // A fault in another problem's files is for `judge run` to report.
    if (error instanceof InputError) return [];
    throw error;
  }
}
