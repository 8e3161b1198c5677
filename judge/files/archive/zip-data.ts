import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import type { Entry } from 'yauzl';
import { KB } from '../../model/units.ts';
import { type ArchiveBytes, CHUNK_BYTES, chunksOf, damaged, type EntryData } from './archive.ts';

interface EntryLayout {
  readonly headerStart: number;
  readonly packedBytes: number;
  readonly isDeflated: boolean;
  readonly sizeBytes: number;
  readonly checksum: number;
}

const HEADER = { signature: 0x04034b50, bytes: 30, nameLengthAt: 26, extraLengthAt: 28 } as const;

// yauzl's own streams check no CRC-32, and cannot be read synchronously.
export function entryData(bytes: ArchiveBytes, entry: Entry): EntryData {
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

function readWhole(bytes: ArchiveBytes, layout: EntryLayout): Buffer {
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

async function copy(
  bytes: ArchiveBytes,
  layout: EntryLayout,
  to: { path: string; signal?: AbortSignal },
): Promise<void> {
  const start = dataStart(bytes, layout);
  const packed = chunksOf(bytes, start, layout.packedBytes);
  const check = (chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<Buffer> => checked(chunks, layout);
  const file = createWriteStream(to.path, { flags: 'wx' });
  const options = { signal: to.signal };
  try {
    if (!layout.isDeflated || layout.packedBytes === 0) await pipeline(check(packed), file, options);
    else await pipeline(packed, createInflateRaw({ chunkSize: CHUNK_BYTES }), check, file, options);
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

function dataStart(bytes: ArchiveBytes, { headerStart, packedBytes, sizeBytes }: EntryLayout): number {
  // Deflate never makes data much larger, so a much larger packed size means damage.
  if (headerStart + HEADER.bytes > bytes.sizeBytes || packedBytes > 2 * sizeBytes + KB) throw damaged();
  const header = bytes.slice(headerStart, HEADER.bytes);
  if (header.length < HEADER.bytes || header.readUInt32LE(0) !== HEADER.signature) throw damaged();
  const variableBytes = header.readUInt16LE(HEADER.nameLengthAt) + header.readUInt16LE(HEADER.extraLengthAt);
  const start = headerStart + HEADER.bytes + variableBytes;
  if (start + packedBytes > bytes.sizeBytes) throw damaged();
  return start;
}
