// A bishop never leaves its colour, so search the black and the white cells apart, and add the two answers.
// Cost: O(2^(N²/2)) at most, the square root of searching all cells together. A full board at N = 10 has
// 273 thousand peaceful arrangements per colour.
import { readFileSync } from 'node:fs';

function mostBishops(size: number, cells: readonly number[]): number {
  const risingTaken = new Array<boolean>(2 * size - 1).fill(false);
  const fallingTaken = new Array<boolean>(2 * size - 1).fill(false);

  /** Colours alternate in reading order, except that a row of an even board starts as the row above ended. */
  function stepToSameColour(column: number): number {
    if (size % 2 === 1 || column < size - 2) return 2;
    return column === size - 1 ? 1 : 3;
  }

  function mostFrom(index: number): number {
    if (index >= cells.length) return 0;
    const row = Math.floor(index / size);
    const column = index % size;
    const next = index + stepToSameColour(column);

    const skipped = mostFrom(next);
    const rising = row + column;
    const falling = row - column + size - 1;
    if (cells[index] === 0 || risingTaken[rising] || fallingTaken[falling]) return skipped;

    risingTaken[rising] = fallingTaken[falling] = true;
    const placed = 1 + mostFrom(next);
    risingTaken[rising] = fallingTaken[falling] = false;
    return Math.max(skipped, placed);
  }

  return mostFrom(0) + mostFrom(1);
}

const [size = 0, ...cells] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
console.log(mostBishops(size, cells));
