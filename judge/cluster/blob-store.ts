import { createHash, randomUUID } from 'node:crypto';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Redis } from 'ioredis';
import { bytesOf, contentOf, contentOfFile } from '../files/content.ts';
import { QUEUE } from '../messages/cluster.ts';
import { MessageError } from '../messages/error.ts';
import type { Content, ContentName } from '../model/content.ts';
import { KB, MB } from '../model/units.ts';
import { NAMES, type OutputRef } from './protocol.ts';

const LIFE_SECONDS = 120;
const PIECE_BYTES = MB;
const INLINE_BYTES = 32 * KB;
/** This script writes only to an existing key. Recreating the key of a client that left would make it never expire. */
const PUT = "if redis.call('exists', KEYS[1]) == 0 then return -1 end return redis.call('hset', KEYS[1], unpack(ARGV))";

export class DataLostError extends MessageError {
  constructor() {
    super(QUEUE.dataLost());
  }
}

/** Stores one client's data in Redis. All of it is under one key, so it is removed, or expires, together. */
export class RedisBlobStore {
  readonly #key: string;

  constructor(
    private readonly redis: Redis,
    client: string,
    /** The folder for downloaded data. */
    private readonly folder: string,
  ) {
    this.#key = NAMES.data(client);
  }

  async open(): Promise<void> {
    await this.redis.multi().hset(this.#key, 'open', 1).expire(this.#key, LIFE_SECONDS).exec();
  }

  async renew(): Promise<void> {
    if ((await this.redis.expire(this.#key, LIFE_SECONDS)) === 0) throw new DataLostError();
  }

  async close(): Promise<void> {
    await this.redis.unlink(this.#key);
  }

  async put(label: string, content: Content): Promise<void> {
    let index = 0;
    for (const piece of piecesOf(content)) {
      const added = await this.redis.eval(PUT, 1, this.#key, `${label}:${index++}`, piece);
      if (added === -1) throw new DataLostError();
    }
  }

  /** Downloads data into a temporary file. The caller must discard the returned content. */
  async get(label: string, name: ContentName): Promise<Content> {
    const path = join(this.folder, randomUUID());
    const digest = createHash('sha256');
    try {
      writeFileSync(path, '');
      for (const field of fieldsOf(label, name)) {
        const piece = await this.redis.hgetBuffer(this.#key, field);
        if (!piece) throw new DataLostError();
        digest.update(piece);
        appendFileSync(path, piece);
      }
      if (digest.digest('hex') !== name.hash) throw new MessageError(QUEUE.dataDamaged());
      return contentOfFile(path, { hash: name.hash, temporary: true });
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    }
  }

  async remove(label: string, name: ContentName): Promise<void> {
    if (name.sizeBytes > 0) await this.redis.hdel(this.#key, ...fieldsOf(label, name));
  }

  async pack(content: Content): Promise<OutputRef> {
    if (content.sizeBytes <= INLINE_BYTES) return { ...content.toJSON(), base64: bytesOf(content).toString('base64') };
    const label = randomUUID();
    await this.put(label, content);
    return { ...content.toJSON(), label };
  }

  async unpack(output: OutputRef): Promise<Content> {
    if ('label' in output) return this.get(output.label, output).finally(() => this.remove(output.label, output));
    const content = contentOf(Buffer.from(output.base64, 'base64'));
    if (content.hash !== output.hash) throw new MessageError(QUEUE.outputDamaged());
    return content;
  }
}

function* fieldsOf(label: string, { sizeBytes }: ContentName): Generator<string> {
  for (let index = 0; index * PIECE_BYTES < sizeBytes; index++) yield `${label}:${index}`;
}

function* piecesOf(content: Content): Generator<Buffer> {
  let held = Buffer.alloc(0);
  for (const chunk of content.chunks()) {
    held = Buffer.concat([held, chunk]);
    for (; held.length >= PIECE_BYTES; held = held.subarray(PIECE_BYTES)) yield held.subarray(0, PIECE_BYTES);
  }
  if (held.length > 0) yield held;
}
