// Called as `generator SEED SIZE`. It prints the arguments as one JSON array: here, one list of SIZE integers.
let state = Number(process.argv[2]);
const size = Number(process.argv[3]);

function nextNumber(): number {
  state = (state * 48271) % 2147483647;
  return (state % 2001) - 1000;
}

console.log(JSON.stringify([Array.from({ length: size }, nextNumber)]));
