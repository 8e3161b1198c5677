import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Author, listOthers, writeOutput } from '../../files/output-folder.ts';
import { isWithin, resolveLinks, statOf } from '../../files/paths.ts';
import { readOptional } from '../../files/text.ts';
import { isTaken, writeAtomically } from '../../files/write.ts';
import { readRecord, recordElsewhere } from '../../files/written-record.ts';
import type { Content } from '../../model/content.ts';
import { InputError } from '../../model/diagnostic.ts';
import { counted } from '../../model/units.ts';
import { findOverlap } from '../../workspace/out-place.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';

const SCRIPT = /(^|\/)(build|run)$/;
/** The judge derives a package's UUID from the problem, so it has version 8. Other tools make random ones. */
const OUR_UUID = /^uuid: [\da-f]{8}-[\da-f]{4}-8/m;
/** A package has its cases and solutions one level further down. */
const LOOSE_FILE = /^(data|submissions)\/[^/]+(?<!\.yaml)$/;
const NUMBERED_CASE = /^(sample-)?\d+(-[^/]*)?\.(in|out)$/;

/** Refuses a folder in which an export would replace files without `--force`, or the workspace's own files. */
export function checkExportFolder(folder: string, workspace: OpenedWorkspace, force = false): void {
  const refuse = (cause: string): InputError => new InputError(`${folder} ${cause}. Name a new folder with --out.`);
  if (isWithin(resolveLinks(workspace.root), resolveLinks(folder))) throw refuse('holds your workspace');
  const own = findOverlap(folder, workspace);
  if (own) throw refuse(`would mix the export with your workspace's ${own}/`);
  const stats = statOf(folder);
  if (stats && !stats.isDirectory()) throw refuse('is not a folder');
  if (stats && !force && readdirSync(folder).length > 0) {
    throw new InputError(`${folder} is not empty. Name a new folder with --out, or add --force to replace an export.`);
  }
}

/** Writes all the files or none, and removes those of an earlier export. It returns notes about the other files. */
export function writeExportFolder(folder: string, files: ReadonlyMap<string, Content>, ownEntries: RegExp): string[] {
  const record = recordElsewhere(folder);
  const isUnrecorded = statOf(folder) !== undefined && readRecord(record).length === 0;
  const earlier = new Set(isUnrecorded ? findEarlierExport(folder, ownEntries) : []);
  const recognise = (path: string): Author => (earlier.has(path) ? 'unknown' : 'user');
  const keptFolder = `${resolveLinks(folder)}.kept`;
  const isKeptFolderNew = !isTaken(keptFolder);
  const kept = writeOutput(
    { path: folder, record, recognise },
    {
      files,
      removes: () => true,
      unrecorded: [...earlier],
      refuses: ['user', 'edited'],
      keepsAt: (path) => join(keptFolder, path),
      isExecutable: (path) => SCRIPT.test(path),
    },
  );
  // The moved files may be hidden cases, and a rule that keeps the export out of Git does not cover their new place.
  if (kept.length > 0 && isKeptFolderNew) writeAtomically(join(keptFolder, '.gitignore'), '*\n');
  const others = listOthers(folder, [...files.keys()]).filter((path) => !path.startsWith('.'));
  return [
    kept.length > 0 && `Moved ${counted(kept.length, 'earlier file')} that may hold your edits to ${keptFolder}.`,
    others.length > 0 && `The folder also holds what is no part of the export: ${others.join(', ')}.`,
  ].flatMap((note) => note || []);
}

/** Finds the files of an export that has no record, by their names. */
function findEarlierExport(folder: string, ownEntries: RegExp): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    ownEntries.test(path.split('/')[0] ?? ''),
  );
  const isPackage = OUR_UUID.test(readOptional(join(folder, 'problem.yaml')) ?? '');
  return paths.filter((path) => (isPackage ? !LOOSE_FILE.test(path) : NUMBERED_CASE.test(path)));
}
