import { createHash, randomUUID } from 'node:crypto';
import {
  appendFileSync,
  constants,
  createReadStream,
  mkdirSync,
  promises,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { find, pathsIn } from '../../files/stamp.ts';
import { MB } from '../../model/units.ts';
import { evict } from '../cache/evictor.ts';

const MAX_BYTES = 1024 * MB;
const FAILURE_LIFE_MS = 24 * 3600 * 1000;

/**
 * Keeps prepared files between runs. Several judges may share the folder, and no method fails if it cannot be written.
 *
 * A `key` names a toolchain with its flags, and a `stamp` the state of the files that it reads. The folder holds:
 * - `KEY.file.STAMP.HASH`, a prepared file with the hash of its content;
 * - `KEY.builds`, with one byte for each build that lacked the file;
 * - `KEY.failed`, if the file could not be made.
 */
export class PreparedStore {
  constructor(
    private readonly folder: string,
    private readonly maxBytes = MAX_BYTES,
  ) {}

  has(key: string): boolean {
    return this.#pathsOf(`${key}.file.`).length > 0;
  }

  /** Copies a stored file and checks the copy, so that nothing that happens to the stored file later can harm a build. */
  async copyTo(key: string, stamp: string, target: string): Promise<boolean> {
    for (const path of this.#pathsOf(`${key}.file.${stamp}.`)) {
      const hash = await copyAndHash(path, target).catch(() => undefined);
      if (hash && path.endsWith(`.${hash}`)) {
        ignoreFailure(() => utimesSync(path, new Date(), new Date()));
        return true;
      }
      rmSync(target, { force: true });
      if (hash) remove(path);
    }
    return false;
  }

  /** Stores a copy of `source` in place of the key's other files. */
  async add(key: string, stamp: string, source: string): Promise<void> {
    const partial = join(this.folder, `${key}.partial.${randomUUID()}`);
    const sizeBytes = find(source)[0]?.stats.size ?? 0;
    if (sizeBytes > this.maxBytes) return;
    for (const path of this.#pathsOf(`${key}.file.`)) remove(path);
    remove(join(this.folder, `${key}.builds`));
    ignoreFailure(() => evict(this.folder, this.maxBytes - sizeBytes));
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      await promises.copyFile(source, partial, constants.COPYFILE_FICLONE);
      await promises.rename(partial, join(this.folder, `${key}.file.${stamp}.${await hashFile(source)}`));
    } catch {
      remove(partial);
    }
    // Another judge may have added a file meanwhile.
    ignoreFailure(() => evict(this.folder, this.maxBytes));
  }

  countBuild(key: string): void {
    ignoreFailure(() => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      appendFileSync(join(this.folder, `${key}.builds`), '.');
    });
  }

  buildsOf(key: string): number {
    return find(join(this.folder, `${key}.builds`))[0]?.stats.size ?? 0;
  }

  markFailed(key: string): void {
    remove(join(this.folder, `${key}.builds`));
    ignoreFailure(() => writeFileSync(join(this.folder, `${key}.failed`), ''));
  }

  hasFailedLately(key: string): boolean {
    return find(join(this.folder, `${key}.failed`)).some(({ stats }) => Date.now() - stats.mtimeMs < FAILURE_LIFE_MS);
  }

  #pathsOf(prefix: string): string[] {
    return pathsIn(this.folder).filter((path) => basename(path).startsWith(prefix));
  }
}

async function copyAndHash(source: string, target: string): Promise<string> {
  await promises.copyFile(source, target, constants.COPYFILE_FICLONE);
  return hashFile(target);
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: MB })) hash.update(chunk);
  return hash.digest('hex');
}

function remove(path: string): void {
  ignoreFailure(() => rmSync(path, { force: true }));
}

function ignoreFailure(change: () => void): void {
  try {
    change();
  } catch {
    // A full or read-only disk only makes later builds slower.
  }
}
