// A bishop uses up one rising and one falling diagonal. With diagonals as vertices and allowed cells as edges,
// a peaceful arrangement is a bipartite matching, and augmenting paths (Kuhn's algorithm) find the largest.
// Cost: O(N³), from 2N − 1 searches over at most N² edges.
import { readFileSync } from 'node:fs';

/** A rising diagonal, as the falling diagonals that cross it on an allowed cell. */
type Rising = readonly number[];

function mostBishops(size: number, cells: readonly number[]): number {
  const partnerOf = new Map<number, Rising>();

  /** Finds room for a bishop on `rising`, sliding others along their own rising diagonals if they are in the way. */
  function place(rising: Rising, tried: Set<number>): boolean {
    for (const falling of rising) {
      if (tried.has(falling)) continue;
      tried.add(falling);
      const rival = partnerOf.get(falling);
      if (rival === undefined || place(rival, tried)) {
        partnerOf.set(falling, rising);
        return true;
      }
    }
    return false;
  }

  for (const rising of risingDiagonals(size, cells)) place(rising, new Set());
  return partnerOf.size;
}

function risingDiagonals(size: number, cells: readonly number[]): Rising[] {
  const diagonals = Array.from({ length: 2 * size - 1 }, (): number[] => []);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      if (cells[row * size + column] === 1) diagonals[row + column]?.push(row - column);
    }
  }
  return diagonals;
}

const [size = 0, ...cells] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
console.log(mostBishops(size, cells));
