// Wrong on purpose. Mirroring a placement gives another, so search half of the first row and double the count.
// That passes the sample and every even N, but forgets the middle column of an odd board.
// Cost: O(N!) placements, halved, in O(1) each.
import { readFileSync } from 'node:fs';

function countPlacements(size: number): number {
  const wholeRow = (1 << size) - 1;

  function countFrom(columns: number, left: number, right: number): number {
    if (columns === wholeRow) return 1;
    let count = 0;
    for (let safe = wholeRow & ~(columns | left | right); safe !== 0; safe &= safe - 1) {
      const queen = safe & -safe;
      count += countFrom(columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return count;
  }

  let count = 0;
  for (let column = 0; column < Math.floor(size / 2); column++) {
    const queen = 1 << column;
    count += countFrom(queen, queen << 1, queen >> 1);
  }
  return 2 * count;
}

console.log(countPlacements(Number(readFileSync(0, 'utf8'))));
