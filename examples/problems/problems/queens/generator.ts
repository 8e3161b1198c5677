// Called as `generator SEED SIZE`. SIZE, from 1 to 100, picks a board from 4 to 16, which leaves nothing to the seed.
const size = Number(process.argv[3]);

console.log(4 + Math.floor((12 * size) / 100));
