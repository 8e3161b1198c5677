import { type Dirent, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { checkReadable, searchableText } from '../../discovery/source-tree.ts';
import { type ArchiveBytes, type ArchiveEntry, ArchiveError } from '../../files/archive/archive.ts';
import { climbsOut } from '../../files/archive/names.ts';
import { isTar, tarEntries } from '../../files/archive/tar.ts';
import { zipEntries } from '../../files/archive/zip.ts';
import { decodeText } from '../../files/text.ts';
import { FILE_REASONS } from '../../messages/files.ts';
import type { Message } from '../../messages/message.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { compareText } from '../../model/report/result.ts';
import { MB } from '../../model/units.ts';

/** A file, folder or link in a download, which is itself a folder or an archive. */
export interface DownloadItem {
  /** The path within the download. */
  readonly path: string;
  /** A folder is listed so that an empty one is noticed. `clutter`, such as .git, is listed without its contents. */
  readonly type: 'file' | 'folder' | 'link' | 'clutter';
  /** The reason why the item cannot be used, worded to follow the item's name in a sentence. */
  readonly fault?: Message;
  /** True if the cause lies with this machine, such as a missing permission, and not with the student. */
  readonly isUnreadable?: boolean;
  readonly data?: Pick<ArchiveEntry, 'sizeBytes' | 'read'> & (Pick<ArchiveEntry, 'copyTo'> | { readonly file: Buffer });
}

// A lone dot is not clutter: in Moodle, a student with only one name often has a dot as the other name.
const CLUTTER =
  /^(\._.*|\.(?!\.$|.*_assignsubmission_).*|~\$.*|__MACOSX|node_modules|__pycache__|venv|CMakeFiles|Thumbs\.db|desktop\.ini)$/is;
const LINK_FAULT = FILE_REASONS.link();

/** `root` and the paths in `skip` must be real paths, with no links in them. */
export function listFolder(root: string, skip: readonly string[]): DownloadItem[] {
  const itemsOf = (entry: Dirent<Buffer>, folder: string, place: Buffer): DownloadItem[] => {
    // Unpacking a zip from Windows can leave names that are not UTF-8.
    const name = decodeText(entry.name);
    const path = folder === '' ? name : `${folder}/${name}`;
    const file = Buffer.concat([place, Buffer.from(sep), entry.name]);
    if (skip.includes(join(root, path))) return [];
    if (CLUTTER.test(name)) return [{ path, type: 'clutter' }];
    if (entry.isSymbolicLink()) return [{ path, type: 'link', fault: LINK_FAULT }];
    try {
      if (entry.isDirectory()) return below(path, file);
      if (!entry.isFile()) return [{ path, type: 'file', fault: FILE_REASONS.irregular() }];
      checkReadable(file);
      return [{ path, type: 'file', data: { file, sizeBytes: lstatSync(file).size, read: () => readFileSync(file) } }];
    } catch (error) {
      return [{ path, type: 'file', fault: describeReadError(error), isUnreadable: true }];
    }
  };
  const below = (folder: string, place: Buffer): DownloadItem[] => {
    const entries = readdirSync(place, { withFileTypes: true, encoding: 'buffer' });
    if (entries.length === 0 && folder !== '') return [{ path: folder, type: 'folder' }];
    return entries.flatMap((entry) => itemsOf(entry, folder, place));
  };
  return sorted(below('', Buffer.from(root)));
}

/** Lists a zip or a tar. The contents decide which it is, because people rename archives. */
export async function listArchive(bytes: ArchiveBytes, maxEntries: number): Promise<DownloadItem[]> {
  const items = new Map<string, DownloadItem & { readonly data?: ArchiveEntry }>();
  for await (const entry of (isTar(bytes) ? tarEntries : zipEntries)(bytes, maxEntries)) {
    const { path, type, fault = type === 'link' ? LINK_FAULT : undefined } = entry;
    const clutter = clutterAbove(path);
    const twin = items.get(path);
    if (clutter !== undefined) items.set(clutter, { path: clutter, type: 'clutter' });
    else if (type === 'folder' && !climbsOut(path)) items.set(`${path}/`, { path, type });
    else if (!twin) items.set(path, { path, type, fault, data: fault ? undefined : entry });
    else if (twin.data?.checksum !== entry.checksum) {
      items.set(path, { path, type, fault: twin.fault ?? FILE_REASONS.twice() });
    }
  }
  return sorted([...items.values()].filter(({ path }) => path !== ''));
}

/** Words the error so that it can follow the name of the file that could not be read. */
export function describeReadError(error: unknown): Message {
  if (error instanceof ArchiveError) return error.data;
  return FILE_REASONS.unreadable({ cause: (error as NodeJS.ErrnoException).code ?? messageOf(error) });
}

function clutterAbove(path: string): string | undefined {
  const names = path.split('/');
  const depth = names.findIndex((name) => CLUTTER.test(name));
  return depth < 0 || climbsOut(path) ? undefined : names.slice(0, depth + 1).join('/');
}

function sorted(items: DownloadItem[]): DownloadItem[] {
  return items.sort((a, b) => compareText(a.path, b.path));
}

/** Returns the text of a small file, or '' if it is large or unreadable. Code that needs the file reports why. */
export function readText({ data }: DownloadItem, maxBytes = MB): string {
  try {
    return data && data.sizeBytes <= maxBytes ? searchableText(data.read()) : '';
  } catch {
    return '';
  }
}
