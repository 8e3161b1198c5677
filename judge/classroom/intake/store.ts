import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ArchiveBytes, archiveInMemory, openArchiveFile } from '../../files/archive/archive.ts';
import { gunzipTo, isGzip } from '../../files/archive/gzip.ts';
import { contentOf, contentOfFile } from '../../files/content.ts';
import { createTemporaryFolder, type TemporaryFolder } from '../../files/temporary.ts';
import type { Content } from '../../model/content.ts';
import { MB } from '../../model/units.ts';
import type { DownloadItem } from './items.ts';

type ArchiveSource = NonNullable<DownloadItem['data']> | { readonly file: string };

/** Holds unpacked files: in memory while they are small, and otherwise in a temporary folder. */
export interface UnpackStore {
  keep(bytes: Buffer): Content;
  /** Opens a zip or tar, and undoes gzip. `spend` is told each size that gzip unpacks, and throws to stop it. */
  openArchive(data: ArchiveSource, spend: (bytes: number) => void): Promise<ArchiveBytes>;
  /** Closes the open archives. Contents that were given to `keep` stay readable. */
  closeZips(): void;
  close(): void;
}

const KEPT_IN_MEMORY_BYTES = 32 * MB;
const ZIPS_IN_MEMORY_BYTES = 4 * MB;

export function createUnpackStore(signal: AbortSignal): UnpackStore {
  let folder: TemporaryFolder | undefined;
  let files = 0;
  let keptBytes = 0;
  let zipBytes = 0;
  const releases: (() => void)[] = [];
  const newPath = (): string => {
    folder ??= createTemporaryFolder();
    return join(folder.path, String(++files));
  };
  const open = (path: string | Buffer): ArchiveBytes => {
    const zip = openArchiveFile(path);
    releases.push(zip.close);
    return zip;
  };
  const openCopy = async (copyTo: (path: string) => Promise<void>): Promise<ArchiveBytes> => {
    const path = newPath();
    releases.push(() => rmSync(path, { force: true }));
    await copyTo(path);
    return open(path);
  };
  const openAsItIs = async (data: ArchiveSource): Promise<ArchiveBytes> => {
    if ('file' in data) return open(data.file);
    zipBytes += data.sizeBytes;
    if (zipBytes <= ZIPS_IN_MEMORY_BYTES) return archiveInMemory(data.read());
    return openCopy((path) => data.copyTo(path, signal));
  };
  const closeZips = (): void => {
    for (const release of releases.splice(0).reverse()) release();
    zipBytes = 0;
  };
  return {
    keep(bytes) {
      keptBytes += bytes.length;
      if (keptBytes <= KEPT_IN_MEMORY_BYTES) return contentOf(bytes);
      const path = newPath();
      writeFileSync(path, bytes);
      return contentOfFile(path);
    },
    async openArchive(data, spend) {
      const bytes = await openAsItIs(data);
      return isGzip(bytes) ? openCopy((path) => gunzipTo(path, bytes, spend, signal)) : bytes;
    },
    closeZips,
    close() {
      closeZips();
      folder?.remove();
    },
  };
}
