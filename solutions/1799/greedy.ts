// Wrong on purpose. Keep placing a bishop on the free cell that attacks the fewest other free cells.
// That passes the sample and most random boards, but it never takes back a choice that later costs a bishop.
// Cost: O(N⁵), from at most 2N rounds that each compare all pairs of cells.
import { readFileSync } from 'node:fs';

interface Cell {
  readonly row: number;
  readonly column: number;
}

function mostBishops(size: number, cells: readonly number[]): number {
  let free = cells.flatMap((value, index) =>
    value === 1 ? { row: Math.floor(index / size), column: index % size } : [],
  );
  let bishops = 0;
  while (free.length > 0) {
    const outcomes = free.map((bishop) => free.filter((cell) => !shareDiagonal(bishop, cell)));
    free = outcomes.reduce((roomiest, outcome) => (outcome.length > roomiest.length ? outcome : roomiest));
    bishops++;
  }
  return bishops;
}

function shareDiagonal(a: Cell, b: Cell): boolean {
  return Math.abs(a.row - b.row) === Math.abs(a.column - b.column);
}

const [size = 0, ...cells] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
console.log(mostBishops(size, cells));
