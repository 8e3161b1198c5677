// Puts a queen on the first safe square of each row, and takes it back when the rows below cannot be filled.
import { readFileSync } from 'node:fs';

const size = Number(readFileSync(0, 'utf8'));

function complete(placed: readonly number[]): readonly number[] | undefined {
  const row = placed.length;
  if (row === size) return placed;
  for (let column = 1; column <= size; column++) {
    const isSafe = placed.every((other, above) => other !== column && Math.abs(other - column) !== row - above);
    const placement = isSafe && complete([...placed, column]);
    if (placement) return placement;
  }
  return undefined;
}

console.log(complete([])?.join(' '));
