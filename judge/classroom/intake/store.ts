import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { contentOf, contentOfFile } from '../../files/content.ts';
import { createTemporaryFolder, type TemporaryFolder } from '../../files/temporary.ts';
import { openZipFile, type ZipBytes, zipInMemory } from '../../files/zip/zip.ts';
import type { Content } from '../../model/content.ts';
import { MB } from '../../model/units.ts';
import type { DownloadItem } from './items.ts';

/** Holds unpacked files: in memory while they are small, and otherwise in a temporary folder. */
export interface UnpackStore {
  keep(bytes: Buffer): Content;
  openZip(data: NonNullable<DownloadItem['data']>): Promise<ZipBytes>;
  openZipFile(path: string): ZipBytes;
  /** Closes the open zips. Contents that were given to `keep` stay readable. */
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
  const open = (path: string | Buffer): ZipBytes => {
    const zip = openZipFile(path);
    releases.push(zip.close);
    return zip;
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
    async openZip(data) {
      if ('file' in data) return open(data.file);
      zipBytes += data.sizeBytes;
      if (zipBytes <= ZIPS_IN_MEMORY_BYTES) return zipInMemory(data.read());
      const path = newPath();
      releases.push(() => rmSync(path, { force: true }));
      await data.copyTo(path, signal);
      return open(path);
    },
    openZipFile: open,
    closeZips,
    close() {
      closeZips();
      folder?.remove();
    },
  };
}
