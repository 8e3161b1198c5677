// Each row holds one queen, so a board is one column per row. A square is safe when no earlier row's queen
// shares its column or has |Δrow| = |Δcolumn|.
// Cost: O(N!) placements. Each square tried makes one pass over the earlier rows, in O(N).
import { readFileSync } from 'node:fs';

function countPlacements(size: number): number {
  const columnOf = new Int32Array(size);

  function isSafe(row: number, column: number): boolean {
    for (let earlier = 0; earlier < row; earlier++) {
      const gap = Math.abs(column - (columnOf[earlier] as number));
      if (gap === 0 || gap === row - earlier) return false;
    }
    return true;
  }

  function countFrom(row: number): number {
    if (row === size) return 1;
    let count = 0;
    for (let column = 0; column < size; column++) {
      if (!isSafe(row, column)) continue;
      columnOf[row] = column;
      count += countFrom(row + 1);
    }
    return count;
  }

  return countFrom(0);
}

console.log(countPlacements(Number(readFileSync(0, 'utf8'))));
