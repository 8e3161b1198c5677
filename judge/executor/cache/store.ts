import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesOf, contentOf, contentOfPinnedFile, writeContent } from '../../files/content.ts';
import { appendToJournal, readJournal } from '../../files/journal.ts';
import type { Content } from '../../model/content.ts';
import { KB, MB } from '../../model/units.ts';
import { CacheEvictor } from './evictor.ts';

/** Refers to stored bytes. A small content is written into the reference itself. */
export type BlobRef = { readonly base64: string } | { readonly hash: string };

const STATE_FOLDER = '.judge';
const CACHE_LIMIT_BYTES = 512 * MB;
/** Room for one problem's programs and generated cases. */
const BYTES_PER_PROBLEM = 64 * MB;
const INLINE_BYTES = KB;
const MAX_JOURNAL_BYTES = 16 * MB;
/** One file may take only this share of the cache, so that it does not evict everything else. */
const MAX_FILE_SHARE = 1 / 8;

/** A workspace's cache on disk. It never throws: what cannot be read is a miss, and what cannot be written is not kept. */
export class CacheStore {
  readonly #folder: string;
  readonly #evictor: CacheEvictor;
  #prepared = false;

  constructor(
    private readonly root: string,
    private readonly limitBytes = CACHE_LIMIT_BYTES,
    problemCount = 0,
  ) {
    this.#folder = join(root, STATE_FOLDER, 'cache');
    this.#evictor = new CacheEvictor(this.#folder, limitBytes, problemCount * BYTES_PER_PROBLEM);
  }

  records<Entry>(key: string): Entry[] {
    const path = join(this.#folder, `${key}.log`);
    const records = attempt(() => {
      const size = statSync(path, { throwIfNoEntry: false })?.size;
      if (size === undefined) return undefined;
      if (size > MAX_JOURNAL_BYTES) return rmSync(path);
      markUsed(path);
      return [...readJournal<Entry>(path)];
    });
    return records ?? [];
  }

  append(key: string, record: object): void {
    this.#write(() => {
      const path = join(this.#folder, `${key}.log`);
      if (!existsSync(path)) this.#evictor.addFile(0);
      this.#evictor.addBytes(appendToJournal(path, record));
    });
  }

  keep(content: Content): BlobRef | undefined {
    return this.#write(() => {
      if (content.sizeBytes <= INLINE_BYTES) return { base64: bytesOf(content).toString('base64') };
      if (content.sizeBytes > this.limitBytes * MAX_FILE_SHARE) return undefined;
      const { hash } = content;
      const sound = this.fetch({ hash });
      if (sound) sound.discard();
      else this.#place(join(this.#folder, hash), content);
      return { hash };
    });
  }

  /** The caller discards the content. Until then it stays readable, even if another judge clears the cache. */
  fetch(kept: BlobRef): Content | undefined {
    if ('base64' in kept) return contentOf(Buffer.from(kept.base64, 'base64'));
    const path = join(this.#folder, kept.hash);
    const content = attempt(() => contentOfPinnedFile(path));
    if (attempt(() => content?.hash) === kept.hash) {
      markUsed(path);
      return content;
    }
    content?.discard();
    attempt(() => rmSync(path, { force: true, recursive: true }));
    return undefined;
  }

  close(): void {
    attempt(() => this.#evictor.flush());
  }

  #place(path: string, content: Content): void {
    const partial = `${path}.${randomUUID()}`;
    this.#evictor.addFile(content.sizeBytes);
    try {
      writeContent(partial, content, 0o600);
      renameSync(partial, path);
    } finally {
      rmSync(partial, { force: true });
    }
  }

  #write<Outcome>(action: () => Outcome): Outcome | undefined {
    try {
      if (!this.#prepared) this.#prepare();
      return action();
    } catch {
      // Perhaps the folder was deleted, which is always allowed.
      this.#prepared = false;
      return undefined;
    }
  }

  #prepare(): void {
    mkdirSync(join(this.root, STATE_FOLDER), { recursive: true });
    const ignore = join(this.root, STATE_FOLDER, '.gitignore');
    if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, '*\n');
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    this.#prepared = true;
  }
}

function markUsed(path: string): void {
  attempt(() => utimesSync(path, new Date(), new Date()));
}

function attempt<Outcome>(action: () => Outcome): Outcome | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
