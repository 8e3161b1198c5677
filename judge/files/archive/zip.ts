import type { Entry, RandomAccessReader } from 'yauzl';
import { FILE_REASONS } from '../../messages/files.ts';
import type { Message } from '../../messages/message.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { type ArchiveBytes, type ArchiveEntry, ArchiveError } from './archive.ts';
import { findPathFault, pathOfEntry, shortened } from './names.ts';
import { entryData } from './zip-data.ts';

const FILE_TYPE = 0o170000;
const LINK = 0o120000;

/** Lists a zip without unpacking anything. It throws an `ArchiveError` if the list is damaged or too long. */
export async function* zipEntries(bytes: ArchiveBytes, maxEntries: number): AsyncGenerator<ArchiveEntry> {
  const { default: yauzl } = await import('yauzl');
  const reader = readerOf(new (class extends yauzl.RandomAccessReader {})(), bytes);
  // If yauzl checked names and sizes, one bad entry would end the whole list.
  const options = { decodeStrings: false, validateEntrySizes: false };
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(reader, bytes.sizeBytes, options);
    if (zip.entryCount > maxEntries) throw new ArchiveError(FILE_REASONS.tooManyEntries({ count: maxEntries }));
    for await (const entry of zip.eachEntry()) {
      const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
      const declared = yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, true);
      yield describe(bytes, entry, pathOfEntry(entry, declared));
    }
  } catch (error) {
    if (error instanceof ArchiveError || (error as NodeJS.ErrnoException).syscall) throw error;
    throw new ArchiveError(/encryption/.test(messageOf(error)) ? FILE_REASONS.encrypted() : FILE_REASONS.notZip());
  }
}

function readerOf(reader: RandomAccessReader, bytes: ArchiveBytes): RandomAccessReader {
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

function describe(bytes: ArchiveBytes, entry: Entry, name: string): ArchiveEntry {
  const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === LINK;
  const path = name.replace(/\/$/, '');
  const type = isLink ? 'link' : path === name && path !== '' ? 'file' : 'folder';
  return {
    path: shortened(path),
    type,
    fault: findPathFault(path) ?? findEntryError(entry),
    ...entryData(bytes, entry),
  };
}

function findEntryError(entry: Entry): Message | undefined {
  if (entry.isEncrypted()) return FILE_REASONS.encrypted();
  return entry.canDecodeFileData() ? undefined : FILE_REASONS.packing({ method: entry.compressionMethod });
}
