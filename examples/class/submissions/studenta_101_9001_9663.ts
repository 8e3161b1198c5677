import { readFileSync } from 'node:fs';

const size = Number(readFileSync(0, 'utf8'));
const all = (1 << size) - 1;

function count(columns: number, left: number, right: number): number {
  if (columns === all) return 1;
  let ways = 0;
  let free = all & ~(columns | left | right);
  while (free !== 0) {
    const bit = free & -free;
    free -= bit;
    ways += count(columns | bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return ways;
}

console.log(count(0, 0, 0));
