// Wrong on purpose. It tries 1, 2, 3 and so on, which passes the sample, and runs out of guesses for a secret above 10.
import { createInterface } from 'node:readline';

let guess = 1;

console.log(guess);
for await (const reply of createInterface({ input: process.stdin })) {
  if (reply === 'correct') process.exit(0);
  console.log(++guess);
}
