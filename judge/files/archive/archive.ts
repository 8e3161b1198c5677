import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { MessageError } from '../../messages/error.ts';
import { FILE_REASONS } from '../../messages/files.ts';
import type { Message } from '../../messages/message.ts';
import { KB } from '../../model/units.ts';

/** The bytes of a zip or tar, in a file or in memory. */
export interface ArchiveBytes {
  readonly sizeBytes: number;
  slice(start: number, length: number): Buffer;
}

/** An entry's data. At most `sizeBytes` is unpacked, so a caller limits memory and disk by checking that first. */
export interface EntryData {
  readonly sizeBytes: number;
  readonly checksum: number;
  read(): Buffer;
  /** Streams the data into a new file. */
  copyTo(path: string, signal?: AbortSignal): Promise<void>;
}

/** An error in the archive, not in the machine. The message is written to follow the name of the archive or entry. */
export class ArchiveError extends MessageError {}

export interface ArchiveEntry extends EntryData {
  /** The path uses `/`, and does not end with one. It is safe to join to a folder only if there is no `fault`. */
  readonly path: string;
  /** The data of a link is its target. */
  readonly type: 'file' | 'folder' | 'link';
  /** The reason why the entry must not be unpacked, written to follow the entry's name. */
  readonly fault?: Message;
}

export const CHUNK_BYTES = 256 * KB;

export function openArchiveFile(path: string | Buffer): ArchiveBytes & { close(): void } {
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

export function archiveInMemory(buffer: Buffer): ArchiveBytes {
  return { sizeBytes: buffer.length, slice: (start, length) => buffer.subarray(start, start + length) };
}

export function* chunksOf(bytes: ArchiveBytes, start: number, length: number): Generator<Buffer> {
  for (let done = 0; done < length; done += CHUNK_BYTES) {
    yield bytes.slice(start + done, Math.min(CHUNK_BYTES, length - done));
  }
}

export function damaged(): ArchiveError {
  return new ArchiveError(FILE_REASONS.damaged());
}
