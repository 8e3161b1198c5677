import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync, rmSync, type Stats, statSync, writeSync } from 'node:fs';
import { MessageError } from '../messages/error.ts';
import { MACHINE_FAULTS } from '../messages/machine.ts';
import type { Content, ContentName } from '../model/content.ts';

const CHUNK_BYTES = 256 * 1024;

export function contentOf(data: string | Buffer): Content {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  return new ChunkedContent(() => [bytes], { sizeBytes: bytes.length });
}

/** Reading the content fails if the file changes after this call, so its hash always matches the bytes used. */
export function contentOfFile(path: string, options: { hash?: string; temporary?: boolean } = {}): Content {
  const stats = statSync(path);
  const discard = options.temporary ? (): void => rmSync(path, { force: true }) : undefined;
  return new ChunkedContent(() => fileChunks(path, stats), { sizeBytes: stats.size, hash: options.hash }, discard);
}

/** Holds the file open, so that it can be read until it is discarded, even if its path is removed or replaced. */
export function contentOfPinnedFile(path: string): Content {
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const { size } = fstatSync(file);
  let isOpen = true;
  const discard = (): void => {
    if (isOpen) closeSync(file);
    isOpen = false;
  };
  return new ChunkedContent(() => pinnedChunks(file, size), { sizeBytes: size }, discard);
}

/** Returns the content that `transform` makes of `source`. It is computed again each time that it is read. */
export function derivedContent(source: Content, transform: (chunks: Iterable<Buffer>) => Iterable<Buffer>): Content {
  return new ChunkedContent(
    () => transform(source.chunks()),
    {},
    () => source.discard(),
  );
}

/** Returns the bytes from `start` up to `end`, or all the bytes by default. */
export function bytesOf(content: Content, start = 0, end = Number.POSITIVE_INFINITY): Buffer {
  const parts: Buffer[] = [];
  let offset = 0;
  for (const chunk of content.chunks()) {
    if (offset + chunk.length > start) {
      parts.push(Buffer.from(chunk.subarray(Math.max(0, start - offset), Math.min(chunk.length, end - offset))));
    }
    offset += chunk.length;
    if (offset >= end) break;
  }
  return Buffer.concat(parts);
}

export function writeContent(path: string, content: Content, mode = 0o644): void {
  const file = openSync(path, 'w', mode);
  try {
    for (const chunk of content.chunks()) {
      for (let written = 0; written < chunk.length; ) written += writeSync(file, chunk, written);
    }
  } finally {
    closeSync(file);
  }
}

class ChunkedContent implements Content {
  #hash: string | undefined;
  #sizeBytes: number | undefined;

  constructor(
    readonly chunks: () => Iterable<Buffer>,
    known: Partial<ContentName>,
    readonly discard: () => void = () => {},
  ) {
    this.#hash = known.hash;
    this.#sizeBytes = known.sizeBytes;
  }

  get hash(): string {
    return this.#hash ?? this.#measure().hash;
  }

  get sizeBytes(): number {
    return this.#sizeBytes ?? this.#measure().sizeBytes;
  }

  toJSON(): ContentName {
    return { hash: this.hash, sizeBytes: this.sizeBytes };
  }

  #measure(): ContentName {
    const digest = createHash('sha256');
    let sizeBytes = 0;
    for (const chunk of this.chunks()) {
      digest.update(chunk);
      sizeBytes += chunk.length;
    }
    this.#hash = digest.digest('hex');
    this.#sizeBytes = sizeBytes;
    return { hash: this.#hash, sizeBytes };
  }
}

function* fileChunks(path: string, known: Stats): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, known.size + 1));
    for (;;) {
      const length = readSync(file, buffer);
      const now = fstatSync(file);
      if (now.size !== known.size || now.mtimeMs !== known.mtimeMs || now.ino !== known.ino) {
        throw new MessageError(MACHINE_FAULTS.fileChanged({ path }));
      }
      if (length === 0) return;
      yield buffer.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

function* pinnedChunks(file: number, size: number): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size));
  for (let position = 0; position < size; ) {
    const length = readSync(file, buffer, 0, buffer.length, position);
    if (length === 0) throw new MessageError(MACHINE_FAULTS.fileShrank());
    position += length;
    yield buffer.subarray(0, length);
  }
}
