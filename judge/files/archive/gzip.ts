import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { type ArchiveBytes, CHUNK_BYTES, chunksOf, damaged } from './archive.ts';

export function isGzip(bytes: ArchiveBytes): boolean {
  return bytes.slice(0, 2).toString('hex') === '1f8b';
}

/** Unpacks gzip into a new file. Gzip states no size that can be trusted, so `spend` sees each chunk's size, and may throw. */
export async function gunzipTo(
  path: string,
  bytes: ArchiveBytes,
  spend: (bytes: number) => void,
  signal: AbortSignal,
): Promise<void> {
  async function* counted(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      spend(chunk.length);
      yield chunk;
    }
  }
  const packed = chunksOf(bytes, 0, bytes.sizeBytes);
  const file = createWriteStream(path, { flags: 'wx' });
  try {
    await pipeline(packed, createGunzip({ chunkSize: CHUNK_BYTES }), counted, file, { signal });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? damaged() : error;
  }
}
