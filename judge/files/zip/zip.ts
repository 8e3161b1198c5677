import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import type { Entry, RandomAccessReader } from 'yauzl';
import { messageOf } from '../../model/diagnostic.ts';
import { entryData, type ZipBytes, type ZipData, ZipError } from './data.ts';
import { CLIMBS_OUT, climbsOut, pathOfEntry } from './names.ts';

export { type ZipBytes, ZipError } from './data.ts';

export interface ZipEntry extends ZipData {
  /** The path uses `/`, and does not end with one. It is safe to join to a folder only if there is no `fault`. */
  readonly path: string;
  /** The data of a link is its target. */
  readonly type: 'file' | 'folder' | 'link';
  /** The reason why the entry must not be unpacked, written to follow the entry's name. */
  readonly fault?: string;
}

const LONGEST_PATH = 1024;
const FILE_TYPE = 0o170000;
const LINK = 0o120000;

/** Lists a zip without unpacking anything. It throws a `ZipError` if the list is damaged or too long. */
export async function* zipEntries(bytes: ZipBytes, maxEntries: number): AsyncGenerator<ZipEntry> {
  const { default: yauzl } = await import('yauzl');
  const reader = readerOf(new (class extends yauzl.RandomAccessReader {})(), bytes);
  // If yauzl checked names and sizes, one bad entry would end the whole list.
  const options = { decodeStrings: false, validateEntrySizes: false };
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(reader, bytes.sizeBytes, options);
    if (zip.entryCount > maxEntries) throw new ZipError(`holds more than ${maxEntries} entries`);
    for await (const entry of zip.eachEntry()) {
      const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
      const declared = yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, true);
      yield describe(bytes, entry, pathOfEntry(entry, declared));
    }
  } catch (error) {
    if (error instanceof ZipError || (error as NodeJS.ErrnoException).syscall) throw error;
    throw new ZipError(/encryption/.test(messageOf(error)) ? 'is encrypted' : 'is damaged, or is not a zip');
  }
}

export function openZipFile(path: string | Buffer): ZipBytes & { close(): void } {
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  let isOpen = true;
  return {
    sizeBytes: fstatSync(file).size,
    slice(start: number, length: number): Buffer {
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, readSync(file, buffer, 0, length, start));
    },
    close(): void {
      if (isOpen) closeSync(file);
      isOpen = false;
    },
  };
}

export function zipInMemory(buffer: Buffer): ZipBytes {
  return { sizeBytes: buffer.length, slice: (start, length) => buffer.subarray(start, start + length) };
}

function readerOf(reader: RandomAccessReader, bytes: ZipBytes): RandomAccessReader {
  reader.read = (buffer, offset, length, position, done: (error: Error | null, count?: number) => void): void => {
    try {
      const count = position < bytes.sizeBytes ? bytes.slice(position, length).copy(buffer, offset) : 0;
      queueMicrotask(() => done(null, count));
    } catch (error) {
      queueMicrotask(() => done(error as Error));
    }
  };
  return reader;
}

function describe(bytes: ZipBytes, entry: Entry, name: string): ZipEntry {
  const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === LINK;
  const path = name.replace(/\/$/, '');
  const type = isLink ? 'link' : path === name && path !== '' ? 'file' : 'folder';
  // A name may be 64 KB long. It is cut, because it would slow every pattern that reads names.
  const shown = path.length > LONGEST_PATH ? `${path.slice(0, LONGEST_PATH)}…` : path;
  return { path: shown, type, fault: findEntryError(entry, path), ...entryData(bytes, entry) };
}

function findEntryError(entry: Entry, path: string): string | undefined {
  if (climbsOut(path)) return CLIMBS_OUT;
  if (path.includes('\0') || path.length > LONGEST_PATH) return 'has a name that no file can have';
  if (entry.isEncrypted()) return 'is encrypted';
  return entry.canDecodeFileData() ? undefined : `is packed by method ${entry.compressionMethod}, not by Deflate`;
}
