import { lstatSync, readdirSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ArchiveError, openArchiveFile } from '../../files/archive/archive.ts';
import { zipEntries } from '../../files/archive/zip.ts';
import { contentOfFile } from '../../files/content.ts';
import { isWithin, realPathOf, statOf } from '../../files/paths.ts';
import { createTemporaryFolder } from '../../files/temporary.ts';
import { FILE_REASONS } from '../../messages/files.ts';
import type { Content } from '../../model/content.ts';
import { InputError } from '../../model/diagnostic.ts';
import { formatBytes, KB, MB } from '../../model/units.ts';
import { type FileOrLink, followLinks, MAX_FILES, type SourceFiles } from './links.ts';

const MAX_UNPACKED_BYTES = 8192 * MB;
const JUNK = /(^|\/)(__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini|\.(?!timelimit$)[^/]*)(\/|$)/;

/** Calls `work` with the files of a folder or zip. A link is followed only if its target is inside. */
export async function withSourceFiles<Outcome>(
  path: string,
  signal: AbortSignal | undefined,
  work: (source: SourceFiles) => Promise<Outcome> | Outcome,
): Promise<Outcome> {
  const stats = statOf(path);
  if (!stats) throw new InputError({ file: path, message: 'There is no such folder or zip. Check the path.' });
  const temporary = stats.isDirectory() ? undefined : createTemporaryFolder();
  try {
    const items = temporary ? await unpack(path, temporary.path, signal) : itemsIn(realpathSync.native(path));
    return await work(followLinks(items));
  } catch (error) {
    if (!(error instanceof ArchiveError)) throw error;
    throw new InputError({ file: path, message: `It ${error.message}. Name a valid zip, or a folder.` });
  } finally {
    temporary?.remove();
  }
}

function itemsIn(root: string): Map<string, FileOrLink> {
  const items = new Map<string, FileOrLink>();
  const folders = [root];
  for (const folder of folders) {
    for (const name of readdirSync(folder).filter((one) => !JUNK.test(one))) {
      const path = join(folder, name);
      const stats = lstatSync(path);
      if (stats.isDirectory()) folders.push(path);
      else items.set(relative(root, path), stats.isFile() ? contentOfFile(path) : linkAt(path, root));
    }
    if (items.size + folders.length > MAX_FILES) {
      throw new InputError({ file: root, message: `It holds more than ${MAX_FILES} files. Name a smaller folder.` });
    }
  }
  return items;
}

/** Returns a link's target. A pipe or a device counts as a broken link. */
function linkAt(path: string, root: string): string {
  const real = realPathOf(path);
  return real && real !== path && isWithin(real, root) ? relative(join(path, '..'), real) || '.' : '/';
}

/** Files are stored under numbers, so that no name in the zip reaches the disk. */
async function unpack(path: string, folder: string, signal?: AbortSignal): Promise<Map<string, FileOrLink>> {
  const zip = openArchiveFile(path);
  try {
    const entries = [];
    for await (const entry of zipEntries(zip, MAX_FILES)) {
      if (entry.fault) throw new ArchiveError(FILE_REASONS.holds({ path: entry.path, fault: entry.fault }));
      if (entry.type !== 'folder' && !JUNK.test(entry.path)) entries.push(entry);
    }
    if (entries.reduce((total, { sizeBytes }) => total + sizeBytes, 0) > MAX_UNPACKED_BYTES) {
      throw new ArchiveError(FILE_REASONS.unpacksTooLarge({ limit: formatBytes(MAX_UNPACKED_BYTES) }));
    }
    const items = new Map<string, Content | string>();
    for (const entry of entries) {
      if (items.has(entry.path)) throw new ArchiveError(FILE_REASONS.holdsTwice({ path: entry.path }));
      const copy = join(folder, String(items.size));
      if (entry.type === 'file') await entry.copyTo(copy, signal);
      if (entry.type === 'file') items.set(entry.path, contentOfFile(copy));
      else items.set(entry.path, entry.sizeBytes < 4 * KB ? entry.read().toString() : '/');
    }
    return items;
  } finally {
    zip.close();
  }
}
