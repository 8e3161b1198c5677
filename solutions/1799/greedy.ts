// Wrong on purpose. Sweep the board row by row, and put a bishop on every allowed cell that none attacks yet.
// That passes the sample, but it never takes back a choice that later costs a bishop.
// Cost: O(N²), one look at each cell.
import { readFileSync } from 'node:fs';

function mostBishops(size: number, cells: readonly number[]): number {
  const rising = new Set<number>();
  const falling = new Set<number>();
  for (const [index, value] of cells.entries()) {
    const [row, column] = [Math.floor(index / size), index % size];
    if (value === 0 || rising.has(row + column) || falling.has(row - column)) continue;
    rising.add(row + column);
    falling.add(row - column);
  }
  return rising.size;
}

const [size = 0, ...cells] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
console.log(mostBishops(size, cells));
