import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import type { Entry } from 'yauzl';
import { KB } from '../model/units.ts';

/** A zip, wherever it lies. */
export interface ZipBytes {
  readonly sizeBytes: number;
  slice(start: number, length: number): Buffer;
}

/** No more than `sizeBytes` is ever unpacked, so a caller bounds memory and disk by checking that first. */
export interface ZipData {
  readonly sizeBytes: number;
  readonly checksum: number;
  read(): Buffer;
  /** Streams it into a new file. */
  copyTo(path: string, signal?: AbortSignal): Promise<void>;
}

/** The archive's fault, not the machine's. The message is words that follow the name of the zip or entry. */
export class ZipError extends Error {}

interface Place {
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
  return dataAt(bytes, {
    headerStart: entry.relativeOffsetOfLocalHeader,
    packedBytes: entry.compressedSize,
    isDeflated: entry.compressionMethod !== 0,
    sizeBytes: entry.uncompressedSize,
    checksum: entry.crc32,
  });
}

function dataAt(bytes: ZipBytes, place: Place): ZipData {
  return {
    sizeBytes: place.sizeBytes,
    checksum: place.checksum,
    read: () => readWhole(bytes, place),
    copyTo: (path, signal) => copy(bytes, place, { path, signal }),
  };
}

function readWhole(bytes: ZipBytes, place: Place): Buffer {
  const { packedBytes, isDeflated, sizeBytes, checksum } = place;
  const packed = bytes.slice(dataStart(bytes, place), packedBytes);
  try {
    // The result would keep a whole chunk of the default size alive.
    const options = { maxOutputLength: sizeBytes + 1, chunkSize: sizeBytes + 64 };
    const data = isDeflated && packedBytes > 0 ? inflateRawSync(packed, options) : Buffer.from(packed);
    if (data.length === sizeBytes && crc32(data) === checksum) return data;
  } catch {
    throw damaged();
  }
  throw damaged();
}

async function copy(bytes: ZipBytes, place: Place, to: { path: string; signal?: AbortSignal }): Promise<void> {
  const start = dataStart(bytes, place);
  function* packed(): Generator<Buffer> {
    for (let done = 0; done < place.packedBytes; done += CHUNK_BYTES) {
      yield bytes.slice(start + done, Math.min(CHUNK_BYTES, place.packedBytes - done));
    }
  }
  const check = (chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<Buffer> => checked(chunks, place);
  const file = createWriteStream(to.path, { flags: 'wx' });
  const options = { signal: to.signal };
  try {
    if (!place.isDeflated || place.packedBytes === 0) await pipeline(check(packed()), file, options);
    else await pipeline(packed(), createInflateRaw({ chunkSize: CHUNK_BYTES }), check, file, options);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? damaged() : error;
  }
}

async function* checked(chunks: AsyncIterable<Buffer> | Iterable<Buffer>, place: Place): AsyncGenerator<Buffer> {
  let sizeBytes = 0;
  let checksum = 0;
  for await (const chunk of chunks) {
    sizeBytes += chunk.length;
    if (sizeBytes > place.sizeBytes) throw damaged();
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (sizeBytes !== place.sizeBytes || checksum !== place.checksum) throw damaged();
}

function dataStart(bytes: ZipBytes, { headerStart, packedBytes, sizeBytes }: Place): number {
  // Deflate never grows data by much.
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
