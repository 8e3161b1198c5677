import { appendFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { hasFreeSpace } from '../../files/free-space.ts';
import { find, pathsIn } from '../../files/stamp.ts';
import { KB, MB } from '../../model/units.ts';

const BLOCK_BYTES = 4 * KB;
const BLOCKS_PER_NOTE = 256;
const SHARE_KEPT = 0.7;
/** The cache grows past its limit only while the disk has this much free. */
const SPARE_BYTES = 2048 * MB;
/** This file's length is the number of blocks in use, so several judges can add to it without a lock. */
const TALLY = 'tally';

/** Keeps a folder near its size limit, by removing the files that were used longest ago. */
export class CacheEvictor {
  #unnotedBlocks = 0;

  constructor(
    private readonly folder: string,
    private readonly limitBytes: number,
    /** The size that the folder may grow to, past its limit, while the disk has room. */
    private readonly roomyBytes = 0,
  ) {}

  addBytes(bytes: number): void {
    this.#unnotedBlocks += bytes / BLOCK_BYTES;
    if (this.#unnotedBlocks >= BLOCKS_PER_NOTE) this.flush();
  }

  addFile(bytes: number): void {
    this.addBytes(blocksOf(bytes) * BLOCK_BYTES);
  }

  flush(): void {
    if (this.#unnotedBlocks === 0) return;
    const tally = join(this.folder, TALLY);
    appendFileSync(tally, Buffer.alloc(Math.ceil(this.#unnotedBlocks)));
    this.#unnotedBlocks = 0;
    const usedBytes = statSync(tally).size * BLOCK_BYTES;
    if (usedBytes <= this.limitBytes) return;
    if (usedBytes <= this.roomyBytes && hasFreeSpace(this.folder, SPARE_BYTES)) return;
    const fullBytes = Math.max(this.limitBytes, Math.min(usedBytes, this.roomyBytes));
    writeFileSync(tally, Buffer.alloc(evict(this.folder, fullBytes * SHARE_KEPT)));
  }
}

/** Removes the least recently used files, until the rest fit in `allowedBytes`. Gives the number of blocks left. */
export function evict(folder: string, allowedBytes: number): number {
  const files = pathsIn(folder).flatMap((path) => (basename(path) === TALLY ? [] : find(path)));
  let kept = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    if ((kept + blocksOf(stats.size)) * BLOCK_BYTES <= allowedBytes) kept += blocksOf(stats.size);
    else rmSync(path, { force: true, recursive: true });
  }
  return kept;
}

function blocksOf(bytes: number): number {
  return Math.max(1, Math.ceil(bytes / BLOCK_BYTES));
}
