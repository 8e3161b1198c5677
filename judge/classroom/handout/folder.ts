import { lstatSync, mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { bytesOf, contentOfFile } from '../../files/content.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { readOptional } from '../../files/text.ts';
import { prepareFolder, writeAtomically } from '../../files/write.ts';
import type { Content } from '../../model/content.ts';
import { type Diagnostic, InputError } from '../../model/diagnostic.ts';
import { statOf, yamlFilesIn } from '../../workspace/paths.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';

/** This file lists what the command wrote. Only a listed file that is unchanged may be replaced or removed. */
const RECORD = '.judge-handout.json';
const LISTED_NAMES = 5;

const plainPath = z.string().refine((path) => path.split('/').every((part) => !['', '.', '..'].includes(part)));
const recordSchema = z.object({ files: z.array(z.object({ path: plainPath, hash: z.string() })) });
type WrittenFile = z.infer<typeof recordSchema>['files'][number];

/** Refuses a folder in which a handout would mix with a teacher's own files. */
export function checkHandoutFolder(folder: string, { root, settings }: OpenedWorkspace): void {
  const real = resolveLinks(folder);
  const refuse = (cause: string): InputError => new InputError(`${folder} ${cause}. Name a new folder with --out.`);
  if (isWithin(root, real)) throw refuse('holds your workspace, which students must not get');
  const own = ['problems', 'testcases', 'solutions', ...settings.solutions, ...settings.libraries].find((name) => {
    const part = resolveLinks(resolve(root, name));
    return !isWithin(root, part) && (isWithin(real, part) || isWithin(part, real));
  });
  if (own) throw refuse(`would mix the handout with your workspace's ${own}/`);
  if (!statOf(join(folder, RECORD)) && yamlFilesIn(join(folder, 'problems')).size > 0)
    throw refuse('is another workspace');
}

/** Writes the files, and removes those of an earlier handout. It returns warnings. A conflict stops it before any change. */
export function writeHandoutFolder(folder: string, files: ReadonlyMap<string, Content>): string[] {
  prepareFolder(folder);
  const earlier = readRecord(folder);
  const ours = new Set(earlier.filter((file) => isUnchanged(folder, file)).map(({ path }) => path));
  // A person's own copy of a file stays theirs, and is never recorded.
  const wanted = [...files]
    .map(([path, { hash }]) => ({ path, hash }))
    .filter((file) => ours.has(file.path) || !isUnchanged(folder, file));
  const conflicts = wanted.flatMap(({ path }) => (ours.has(path) ? [] : findConflict(folder, path)));
  if (conflicts.length > 0) throw new InputError(conflicts);

  // If the command is stopped half way, the record must know both the old files and the new ones.
  writeRecord(folder, [...earlier, ...wanted]);
  for (const path of ours) if (!files.has(path)) removeFile(folder, path);
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeAtomically(join(folder, path), bytesOf(content));
  }
  writeRecord(folder, wanted);

  const others = listOthers(folder, '', [RECORD, ...files.keys()]);
  if (others.length === 0) return [];
  const names = `${others.slice(0, LISTED_NAMES).join(', ')}${others.length > LISTED_NAMES ? ', …' : ''}`;
  return [
    `The folder also holds files that are no part of the handout: ${names}. Check them before students get the folder.`,
  ];
}

function isUnchanged(folder: string, { path, hash }: WrittenFile): boolean {
  const file = join(folder, path);
  const isPlain = realPathOf(file)?.normalize() === join(resolveLinks(folder), path).normalize();
  return isPlain && statOf(file)?.isFile() === true && contentOfFile(file).hash === hash;
}

/** Finds what stands in the way of a new file: a file in its place, or a link or a file in place of one of its folders. */
function findConflict(folder: string, path: string): Diagnostic[] {
  const parts = path.split('/');
  for (let count = 1; count <= parts.length; count++) {
    const file = join(folder, ...parts.slice(0, count));
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) break;
    if (count < parts.length && stats.isDirectory()) continue;
    const fix = 'Nothing was written. Move it away, or name another folder with --out.';
    return [{ file, message: `The handout would replace this file, which was added or edited by hand. ${fix}` }];
  }
  return [];
}

/** Also removes the folders that become empty. */
function removeFile(folder: string, path: string): void {
  rmSync(join(folder, path));
  for (
    let above = dirname(path);
    above !== '.' && readdirSync(join(folder, above)).length === 0;
    above = dirname(above)
  ) {
    rmdirSync(join(folder, above));
  }
}

/** Lists what is not in `known`. A folder with no known file is listed as a whole. */
function listOthers(folder: string, prefix: string, known: readonly string[]): string[] {
  return readdirSync(join(folder, prefix)).flatMap((name) => {
    const path = prefix + name;
    if (known.includes(path) || name === '.DS_Store') return [];
    return known.some((file) => file.startsWith(`${path}/`)) ? listOthers(folder, `${path}/`, known) : [path];
  });
}

/** A damaged record counts as empty, so that no file is taken for the command's own. */
function readRecord(folder: string): WrittenFile[] {
  try {
    return recordSchema.parse(JSON.parse(readOptional(join(folder, RECORD)) ?? '')).files;
  } catch {
    return [];
  }
}

function writeRecord(folder: string, files: readonly WrittenFile[]): void {
  // Writing through a link would change a file outside the folder.
  if (lstatSync(join(folder, RECORD), { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(join(folder, RECORD));
  writeAtomically(join(folder, RECORD), `${JSON.stringify({ files }, null, 2)}\n`);
}

/** Gives the real path, also of a folder that does not exist yet. */
function resolveLinks(path: string): string {
  return realPathOf(path) ?? join(resolveLinks(dirname(path)), basename(path));
}
