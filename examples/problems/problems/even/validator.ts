import assert from 'node:assert';
import { readFileSync } from 'node:fs';

const args: unknown[] = JSON.parse(readFileSync(0, 'utf8'));
const [numbers] = args;
assert(args.length === 1 && Array.isArray(numbers), 'expected one argument, a list');
assert(numbers.length <= 100, 'the list must have at most 100 numbers');
for (const number of numbers) {
  assert(Number.isInteger(number) && Math.abs(number) <= 1000, 'each number must be an integer from -1000 to 1000');
}
