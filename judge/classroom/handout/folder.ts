import { join } from 'node:path';
import { listOthers, writeOutput } from '../../files/output-folder.ts';
import { isWithin, resolveLinks } from '../../files/paths.ts';
import type { Content } from '../../model/content.ts';
import { InputError } from '../../model/diagnostic.ts';
import { findOverlap } from '../../workspace/out-place.ts';
import { statOf, yamlFilesIn } from '../../workspace/paths.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';

const RECORD = '.judge-handout.json';
const LISTED_NAMES = 5;

/** Refuses a folder in which a handout would mix with a teacher's own files. */
export function checkHandoutFolder(folder: string, workspace: OpenedWorkspace): void {
  const refuse = (cause: string): InputError => new InputError(`${folder} ${cause}. Name a new folder with --out.`);
  if (isWithin(workspace.root, resolveLinks(folder))) throw refuse('holds your workspace, which students must not get');
  const own = findOverlap(folder, workspace);
  if (own) throw refuse(`would mix the handout with your workspace's ${own}/`);
  if (!statOf(join(folder, RECORD)) && yamlFilesIn(join(folder, 'problems')).size > 0)
    throw refuse('is another workspace');
}

/** Writes the files, and removes those of an earlier handout. It returns warnings. A conflict stops it before any change. */
export function writeHandoutFolder(folder: string, files: ReadonlyMap<string, Content>): string[] {
  writeOutput({ path: folder, record: join(folder, RECORD) }, { files, removes: () => true });
  const others = listOthers(folder, [RECORD, ...files.keys()]);
  if (others.length === 0) return [];
  const names = `${others.slice(0, LISTED_NAMES).join(', ')}${others.length > LISTED_NAMES ? ', …' : ''}`;
  return [
    `The folder also holds files that are no part of the handout: ${names}. Check them before students get the folder.`,
  ];
}
