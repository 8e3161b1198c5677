import { join } from 'node:path';
import { filesWithin, kindOf } from '../discovery/source-tree.ts';
import { contentOfFile } from '../files/content.ts';
import { listOthers, writeOutput } from '../files/output-folder.ts';
import { isWithin, resolveLinks, statOf } from '../files/paths.ts';
import { readRecord } from '../files/written-record.ts';
import { languagesOf } from '../languages/registry.ts';
import type { Content } from '../model/content.ts';
import { InputError } from '../model/diagnostic.ts';
import { findOverlap } from '../workspace/out-place.ts';
import { yamlFilesIn } from '../workspace/paths.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';

const RECORD = '.judge-handout.json';
const LISTED_NAMES = 5;
/** A trial of the handout leaves solutions and cases in these folders. The cache holds a copy of each solution. */
const TRIAL_FOLDER = /^(solutions|starter|problems|testcases|\.judge)(\/|$)/;

/** Refuses a folder in which a handout would mix with a teacher's own files. */
export function checkHandoutFolder(folder: string, workspace: OpenedWorkspace): void {
  const refuse = (cause: string): InputError => new InputError(`${folder} ${cause}. Name a new folder with --out.`);
  if (isWithin(workspace.root, resolveLinks(folder))) throw refuse('holds your workspace, which students must not get');
  const own = findOverlap(folder, workspace);
  if (own) throw refuse(`would mix the handout with your workspace's ${own}/`);
  if (!statOf(join(folder, RECORD)) && yamlFilesIn(join(folder, 'problems')).size > 0)
    throw refuse('is another workspace');
}

/** Refuses a folder in which a person left code or cases, because students would get them with the handout. */
function checkLeftovers(folder: string, files: ReadonlyMap<string, Content>, { settings }: OpenedWorkspace): void {
  if (!statOf(folder)?.isDirectory()) return;
  const unedited = readRecord(join(folder, RECORD))
    .filter(({ path, hash }) => statOf(join(folder, path))?.isFile() && contentOfFile(join(folder, path)).hash === hash)
    .map(({ path }) => path);
  const kinds = languagesOf(settings);
  const holdsCode = (path: string): boolean =>
    (statOf(path)?.isDirectory() ? filesWithin(path) : [path]).some((file) => kindOf(file, kinds));
  const leftovers = listOthers(folder, [RECORD, ...files.keys(), ...unedited]).filter(
    (path) => TRIAL_FOLDER.test(path) || (!path.startsWith('.') && holdsCode(join(folder, path))),
  );
  const message =
    'Nothing was written, because students would get this too, and it may hold a solution or a hidden case. ' +
    'Move it away. If students need it, name it under "starter" or "provide".';
  if (leftovers.length > 0) throw new InputError(leftovers.map((path) => ({ file: join(folder, path), message })));
}

/** Writes the files, and removes those of an earlier handout. It returns warnings. A conflict stops it before any change. */
export function writeHandoutFolder(
  folder: string,
  files: ReadonlyMap<string, Content>,
  workspace: OpenedWorkspace,
): string[] {
  checkLeftovers(folder, files, workspace);
  writeOutput({ path: folder, record: join(folder, RECORD) }, { files, removes: () => true });
  const others = listOthers(folder, [RECORD, ...files.keys()]);
  if (others.length === 0) return [];
  const names = `${others.slice(0, LISTED_NAMES).join(', ')}${others.length > LISTED_NAMES ? ', …' : ''}`;
  return [
    `The folder also holds files that are no part of the handout: ${names}. Check them before students get the folder.`,
  ];
}
