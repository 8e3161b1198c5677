import { appendFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KB } from '../../model/units.ts';

const BLOCK_BYTES = 4 * KB;
const BLOCKS_PER_NOTE = 256;
const SHARE_KEPT = 0.7;
/** This file's length is the number of blocks in use, so several judges can add to it without a lock. */
const TALLY = 'tally';

/** Keeps a folder near its size limit, by removing the files that were used longest ago. */
export class CacheEvictor {
  #unnotedBlocks = 0;

  constructor(
    private readonly folder: string,
    private readonly limitBytes: number,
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
    if (statSync(tally).size * BLOCK_BYTES > this.limitBytes) writeFileSync(tally, Buffer.alloc(this.#trim()));
  }

  /** Gives the number of blocks that are left. */
  #trim(): number {
    const files = readdirSync(this.folder).flatMap((name) => {
      const path = join(this.folder, name);
      const stats = name === TALLY ? undefined : statSync(path, { throwIfNoEntry: false });
      return stats ? [{ path, usedAtMs: stats.mtimeMs, blocks: blocksOf(stats.size) }] : [];
    });
    let kept = 0;
    for (const { path, blocks } of files.sort((a, b) => b.usedAtMs - a.usedAtMs)) {
      if ((kept + blocks) * BLOCK_BYTES <= this.limitBytes * SHARE_KEPT) kept += blocks;
      else rmSync(path, { force: true, recursive: true });
    }
    return kept;
  }
}

function blocksOf(bytes: number): number {
  return Math.max(1, Math.ceil(bytes / BLOCK_BYTES));
}
