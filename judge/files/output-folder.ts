import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Content } from '../model/content.ts';
import { InputError } from '../model/diagnostic.ts';
import { groupBy } from '../model/group-by.ts';
import { contentOfFile, writeContent } from './content.ts';
import { withFolderLock } from './folder-lock.ts';
import { setAside } from './set-aside.ts';
import { isTaken, prepareFolder } from './write.ts';
import { readRecord, type WrittenFile, writeRecord } from './written-record.ts';

/**
 * Whose work a file holds. Only the `judge`'s may be replaced or removed. An `unknown` file looks like the judge's, but
 * no record says whether it was edited.
 */
export type Author = 'judge' | 'edited' | 'unknown' | 'user';

/** A user's folder that a command writes into. Every path is relative to it. */
export interface OutputFolder {
  readonly path: string;
  /** The file that lists what the judge wrote there, with hashes. */
  readonly record: string;
  /** Tells the author of a file that the record lacks. By default that is the user. */
  readonly recognise?: (path: string) => Author;
}

export interface Change {
  /** These are read one at a time. */
  readonly files: Iterable<readonly [path: string, content: Content]>;
  /** Says whether an earlier file goes if it is not written again. A user's own file always stays. */
  readonly removes?: (file: Pick<WrittenFile, 'path' | 'redacted'>) => boolean;
  /** More paths for `removes`, which the record may lack. */
  readonly unrecorded?: readonly string[];
  /** The authors whose file stops the change, if it is in the way. */
  readonly refuses?: readonly Author[];
  /** Says where a file goes that is in the way, and is not the judge's. Without this, it is refused. */
  readonly keepsAt?: (path: string) => string;
  readonly isExecutable?: (path: string) => boolean;
  readonly redacted?: boolean;
}

interface FoundFile {
  readonly path: string;
  readonly author: Author;
}

export interface KeptFile extends FoundFile {
  /** The absolute path that the file has now. */
  readonly keptAt: string;
}

interface Inspected extends FoundFile {
  readonly hash?: string;
}

/** Throws if a file of one of these authors is in the way. Call it before the work starts, so that none is wasted. */
export function refuseConflicts(folder: OutputFolder, paths: readonly string[], authors: readonly Author[]): void {
  const inspect = createInspector(folder, readRecord(folder.record));
  refuse(
    folder,
    paths.flatMap((path) => inspect(path) ?? []).filter(({ author }) => authors.includes(author)),
  );
}

/**
 * The one way to write a command's output into a user's folder. What the judge did not write, or what was edited since,
 * is never lost. A conflict or a full disk stops it before any file changes. It returns the files that it moved.
 */
export function writeOutput(folder: OutputFolder, change: Change): KeptFile[] {
  const isNew = !isTaken(folder.path);
  prepareFolder(folder.path);
  try {
    return withFolderLock(folder.path, (staging) => applyChange(folder, change, staging));
  } catch (error) {
    if (isNew) removeEmptyFolders(dirname(folder.path), basename(folder.path));
    // The system's message names no file, or only a temporary one.
    if (error instanceof Error && 'syscall' in error)
      error.message = `${folder.path} could not be written to, and has lost nothing (${error.message}).`;
    throw error;
  }
}

function applyChange(folder: OutputFolder, change: Change, staging: string): KeptFile[] {
  const { keepsAt, refuses = [] } = change;
  const earlier = readRecord(folder.record);
  const inspect = createInspector(folder, earlier);
  const wanted = new Set<string>();
  const written: WrittenFile[] = [];
  const staged: { from: string; path: string }[] = [];
  for (const [path, content] of change.files) {
    const found = inspect(path);
    const isThere = found?.hash === content.hash;
    wanted.add(path.normalize());
    // A person's own copy of a file stays theirs, and is never recorded.
    if (isThere && found.author === 'user') continue;
    written.push({ path, hash: content.hash, ...(change.redacted && { redacted: true }) });
    if (isThere) continue;
    const from = join(staging, String(staged.length));
    writeContent(from, content, change.isExecutable?.(path) ? 0o777 : 0o666);
    // A teacher may have made the earlier file private.
    if (found?.hash !== undefined) chmodSync(from, lstatSync(join(folder.path, path)).mode);
    staged.push({ from, path });
  }

  const recorded = new Set(earlier.map(({ path }) => path.normalize()));
  const unrecorded = (change.unrecorded ?? []).filter((path) => !recorded.has(path.normalize()));
  const unwanted = [...earlier, ...unrecorded.map((path) => ({ path }))].filter(
    (file) => !wanted.has(file.path.normalize()) && change.removes?.(file),
  );
  const stale = distinct(unwanted.flatMap(({ path }) => inspect(path) ?? [])).filter(({ author }) => author !== 'user');
  // Staging takes time, in which a file may have been saved, so the files are inspected again.
  const inTheWay = distinct(staged.flatMap(({ path }) => inspect(path) ?? [])).filter(
    ({ author }) => author !== 'judge',
  );
  refuse(
    folder,
    inTheWay.filter(({ author }) => !keepsAt || refuses.includes(author)),
  );

  // If the command is killed half way, the record must know both the old files and the new ones.
  if (staged.length > 0) writeRecord(folder.record, [...earlier, ...written]);
  const kept: KeptFile[] = [];
  for (const { path, author } of distinct([...stale, ...inTheWay])) {
    const file = join(folder.path, path);
    if (author === 'judge') rmSync(file);
    else if (keepsAt) kept.push({ path, author, keptAt: setAside(file, keepsAt(path)) });
  }
  for (const { path } of stale) removeEmptyFolders(folder.path, dirname(path));
  for (const { from, path } of staged) {
    mkdirSync(dirname(join(folder.path, path)), { recursive: true });
    renameSync(from, join(folder.path, path));
  }
  const gone = new Set(unwanted.map(({ path }) => path));
  const files = [...earlier.filter(({ path }) => !wanted.has(path.normalize()) && !gone.has(path)), ...written];
  if (staged.length > 0 || JSON.stringify(files) !== JSON.stringify(earlier)) writeRecord(folder.record, files);
  return kept;
}

/** Finds what stands in a path's way: a file in its place, or a link or a file in place of one of its folders. */
function createInspector(
  folder: OutputFolder,
  record: readonly WrittenFile[],
): (path: string) => Inspected | undefined {
  // Some file systems list Hangul names in decomposed form (NFD).
  const recorded = groupBy(record, ({ path }) => path.normalize());
  return (whole) => {
    const parts = whole.split('/');
    for (let count = 1; count <= parts.length; count++) {
      const path = parts.slice(0, count).join('/');
      const stats = lstatSync(join(folder.path, path), { throwIfNoEntry: false });
      if (!stats) break;
      if (count < parts.length && stats.isDirectory()) continue;
      if (!stats.isFile()) return { path, author: 'user' };
      const { hash } = contentOfFile(join(folder.path, path));
      const versions = recorded.get(path.normalize());
      const known = versions && (versions.some((version) => version.hash === hash) ? 'judge' : 'edited');
      return { path, author: known ?? folder.recognise?.(path) ?? 'user', ...(path === whole && { hash }) };
    }
    return undefined;
  };
}

function refuse(folder: OutputFolder, conflicts: readonly FoundFile[]): void {
  if (conflicts.length === 0) return;
  const fix = 'Nothing was written. Move it away, or name another place with --out.';
  const message = `The judge would replace this file, which was added or edited by hand. ${fix}`;
  throw new InputError(distinct(conflicts).map(({ path }) => ({ file: join(folder.path, path), message })));
}

function distinct<File extends FoundFile>(files: readonly File[]): File[] {
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

function removeEmptyFolders(top: string, path: string): void {
  for (let above = path; above !== '.'; above = dirname(above)) {
    const folder = join(top, above);
    if (!lstatSync(folder, { throwIfNoEntry: false }) || readdirSync(folder).length > 0) return;
    rmdirSync(folder);
  }
}

/** Lists what is not in `known`. A folder with no known file is listed as a whole. */
export function listOthers(folder: string, known: readonly string[], prefix = ''): string[] {
  return readdirSync(join(folder, prefix)).flatMap((name) => {
    const path = prefix + name;
    if (known.includes(path) || name === '.DS_Store') return [];
    return known.some((file) => file.startsWith(`${path}/`)) ? listOthers(folder, known, `${path}/`) : [path];
  });
}
