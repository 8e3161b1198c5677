// Columns and diagonals are bits, so three masks give a row's safe squares at once, and no other is ever tried.
// Rows are filled from the middle outwards, where queens attack the most and dead ends show early. Flipping the
// board left to right or top to bottom gives another placement, so only a quarter of them are searched.
// Cost: O(N!) placements, in O(1) each.
import { readFileSync } from 'node:fs';

function countPlacements(size: number): number {
  if (size === 1) return 1;
  const last = size - 1;
  const wholeRow = (1 << size) - 1;

  // The search starts from the two central rows that a top-to-bottom flip swaps.
  const upper = Math.floor(size / 2) - 1;
  const lower = last - upper;
  const otherRows = Array.from({ length: size }, (_, row) => row)
    .filter((row) => row !== upper && row !== lower)
    .sort((a, b) => Math.abs(a - last / 2) - Math.abs(b - last / 2));

  /** A queen holds bit `column + row` of `rising`, and bit `column + last - row` of `falling`. */
  function countFrom(step: number, columns: number, rising: number, falling: number): number {
    if (columns === wholeRow) return 1;
    const row = otherRows[step] as number;
    const attacked = columns | (rising >> row) | (falling >> (last - row));
    let count = 0;
    for (let safe = wholeRow & ~attacked; safe !== 0; safe &= safe - 1) {
      const queen = safe & -safe;
      count += countFrom(step + 1, columns | queen, rising | (queen << row), falling | (queen << (last - row)));
    }
    return count;
  }

  // Flips bring the two rows' queens to columns a < b with a + b ≤ last.
  let count = 0;
  for (let a = 0; a < size; a++) {
    for (let b = a + 1; a + b <= last; b++) {
      if (b - a === lower - upper) continue;
      const columns = (1 << a) | (1 << b);
      const rising = (1 << (a + upper)) | (1 << (b + lower));
      const falling = (1 << (a + lower)) | (1 << (b + upper));
      // When a + b = last, both flips give the same pair.
      const images = a + b === last ? 2 : 4;
      count += images * countFrom(0, columns, rising, falling);
    }
  }
  return count;
}

console.log(countPlacements(Number(readFileSync(0, 'utf8'))));
