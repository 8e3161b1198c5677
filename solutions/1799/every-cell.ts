// Walk over the cells in reading order; on each, place a bishop if it is safe, and also try leaving it empty.
// Cost: every peaceful arrangement is visited, O(2^(N²)) at most. A full board has 3.4 million of them at N = 7,
// and 75 billion at N = 10, which is far too many.
import { readFileSync } from 'node:fs';

function mostBishops(size: number, cells: readonly number[]): number {
  const risingTaken = new Array<boolean>(2 * size - 1).fill(false);
  const fallingTaken = new Array<boolean>(2 * size - 1).fill(false);

  function mostFrom(row: number, column: number): number {
    if (row === size) return 0;
    if (column === size) return mostFrom(row + 1, 0);

    const skipped = mostFrom(row, column + 1);
    const rising = row + column;
    const falling = row - column + size - 1;
    if (cells[row * size + column] === 0 || risingTaken[rising] || fallingTaken[falling]) return skipped;

    risingTaken[rising] = fallingTaken[falling] = true;
    const placed = 1 + mostFrom(row, column + 1);
    risingTaken[rising] = fallingTaken[falling] = false;
    return Math.max(skipped, placed);
  }

  return mostFrom(0, 0);
}

const [size = 0, ...cells] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
console.log(mostBishops(size, cells));
