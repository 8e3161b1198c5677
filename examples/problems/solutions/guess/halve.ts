// Each guess halves what is left, so 10 guesses can tell 1023 numbers apart.
import { createInterface } from 'node:readline';

let [low, high] = [1, 1000];
const middle = (): number => Math.floor((low + high) / 2);

console.log(middle());
for await (const reply of createInterface({ input: process.stdin })) {
  if (reply === 'correct') process.exit(0);
  if (reply === 'higher') low = middle() + 1;
  else high = middle() - 1;
  console.log(middle());
}
