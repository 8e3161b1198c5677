import { readFileSync } from 'node:fs';

const n = Number(readFileSync(0, 'utf8'));
const full = (1 << n) - 1;

// Tries every open square of the next row.
function solve(a: number, b: number, c: number): number {
  if (a === full) return 1;

  let answer = 0;
  let open = full & ~(a | b | c);

  while (open !== 0) {
    const x = open & -open;
    open -= x;
    answer += solve(a | x, (b | x) << 1, (c | x) >> 1);
  }

  return answer;
}

console.log(solve(0, 0, 0));
