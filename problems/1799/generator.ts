// `generator SEED SIZE` prints a random board whose side grows with SIZE: 1 at size 1, and 10 at size 100.
import { createHash } from 'node:crypto';

const LARGEST_N = 10;

const [seed, size] = [process.argv[2], Number(process.argv[3])];
if (!(size >= 1 && size <= 100)) throw new Error('Usage: generator SEED SIZE, with SIZE from 1 to 100');

/** A number from 0 up to 1, which is always the same for the same seed and question. */
function chance(question: string): number {
  return createHash('sha256').update(`${seed} ${question}`).digest().readUInt32BE() / 2 ** 32;
}

const n = Math.ceil((size * LARGEST_N) / 100);
const density = 0.4 + 0.5 * chance('density');
const indices = [...Array(n).keys()];
const rows = indices.map((row) => indices.map((column) => (chance(`${row},${column}`) < density ? 1 : 0)));

console.log([n, ...rows.map((row) => row.join(' '))].join('\n'));
