// `generator SEED SIZE` prints an N that grows with SIZE: 1 at size 1, and 14 at size 100.
// The size says all there is to say about an input, so the seed plays no part.
const LARGEST_N = 14;

const size = Number(process.argv[3]);
if (!(size >= 1 && size <= 100)) throw new Error('Usage: generator SEED SIZE, with SIZE from 1 to 100');

console.log(Math.ceil((size * LARGEST_N) / 100));
