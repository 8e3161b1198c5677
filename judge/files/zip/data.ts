import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import type { Entry } from 'yauzl';
import { KB } from '../../model/units.ts';

/** The bytes of a zip, in a file or in memory. */
export interface ZipBytes {
  readonly sizeBytes: number;
  slice(start: number, length: number): Buffer;
}

/** An entry's data. At most `sizeBytes` is unpacked, so a caller limits memory and disk by checking that first. */
export interface ZipData {
  readonly sizeBytes: number;
  readonly checksum: number;
  read(): Buffer;
  /** Streams the data into a new file. */
  copyTo(path: string, signal?: AbortSignal): Promise<void>;
}

/** An error in the archive, not in the machine. The message is written to follow the name of the zip or entry. */
export class ZipError extends Error {}

interface EntryLayout {
  readonly headerStart: number;
  readonly packedBytes: number;
  readonly isDeflated: boolean;
  readonly sizeBytes: number;
  readonly checksum: number;
}

const HEADER = { signature: 0x04034b50, bytes: 30, nameLengthAt: 26, extraLengthAt: 28 } as const;
const CHUNK_BYTES = 256 * KB;

// yauzl's own streams check no CRC-32, and cannot be read synchronously.
export function entryData(bytes: ZipBytes, entry: Entry): ZipData {
  const layout: EntryLayout = {
    headerStart: entry.relativeOffsetOfLocalHeader,
    packedBytes: entry.compressedSize,
    isDeflated: entry.compressionMethod !== 0,
    sizeBytes: entry.uncompressedSize,
    checksum: entry.crc32,
  };
  return {
    sizeBytes: layout.sizeBytes,
    checksum: layout.checksum,
    read: () => readWhole(bytes, layout),
    copyTo: (path, signal) => copy(bytes, layout, { path, signal }),
  };
}

function readWhole(bytes: ZipBytes, layout: EntryLayout): Buffer {
  const { packedBytes, isDeflated, sizeBytes, checksum } = layout;
  const packed = bytes.slice(dataStart(bytes, layout), packedBytes);
  try {
    // With the default `chunkSize`, even a small result would keep a whole chunk in memory.
    const options = { maxOutputLength: sizeBytes + 1, chunkSize: sizeBytes + 64 };
    const data = isDeflated && packedBytes > 0 ? inflateRawSync(packed, options) : Buffer.from(packed);
    if (data.length === sizeBytes && crc32(data) === checksum) return data;
  } catch {
    throw damaged();
  }
  throw damaged();
}

async function copy(bytes: ZipBytes, layout: EntryLayout, to: { path: string; signal?: AbortSignal }): Promise<void> {
  const start = dataStart(bytes, layout);
  function* packed(): Generator<Buffer> {
    for (let done = 0; done < layout.packedBytes; done += CHUNK_BYTES) {
      yield bytes.slice(start + done, Math.min(CHUNK_BYTES, layout.packedBytes - done));
    }
  }
  const check = (chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<Buffer> => checked(chunks, layout);
  const file = createWriteStream(to.path, { flags: 'wx' });
  const options = { signal: to.signal };
  try {
    if (!layout.isDeflated || layout.packedBytes === 0) await pipeline(check(packed()), file, options);
    else await pipeline(packed(), createInflateRaw({ chunkSize: CHUNK_BYTES }), check, file, options);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? damaged() : error;
  }
}

async function* checked(chunks: AsyncIterable<Buffer> | Iterable<Buffer>, layout: EntryLayout): AsyncGenerator<Buffer> {
  let sizeBytes = 0;
  let checksum = 0;
  for await (const chunk of chunks) {
    sizeBytes += chunk.length;
    if (sizeBytes > layout.sizeBytes) throw damaged();
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (sizeBytes !== layout.sizeBytes || checksum !== layout.checksum) throw damaged();
}

function dataStart(bytes: ZipBytes, { headerStart, packedBytes, sizeBytes }: EntryLayout): number {
  // Deflate never makes data much larger, so a much larger packed size means damage.
  if (headerStart + HEADER.bytes > bytes.sizeBytes || packedBytes > 2 * sizeBytes + KB) throw damaged();
  const header = bytes.slice(headerStart, HEADER.bytes);
  if (header.length < HEADER.bytes || header.readUInt32LE(0) !== HEADER.signature) throw damaged();
  const variableBytes = header.readUInt16LE(HEADER.nameLengthAt) + header.readUInt16LE(HEADER.extraLengthAt);
  const start = headerStart + HEADER.bytes + variableBytes;
  if (start + packedBytes > bytes.sizeBytes) throw damaged();
  return start;
}

function damaged(): ZipError {
  return new ZipError('is damaged');
}
