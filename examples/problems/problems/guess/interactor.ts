// Called as `interactor input answer feedback/`. It reads what the solution prints, and the solution reads what it prints.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const ACCEPTED = 42;
const WRONG_ANSWER = 43;
const MOST_GUESSES = 10;

function reject(reason: string): never {
  console.error(reason);
  process.exit(WRONG_ANSWER);
}

const secret = Number(readFileSync(process.argv[2], 'utf8'));
let guesses = 0;

for await (const line of createInterface({ input: process.stdin })) {
  const guess = Number(line);
  if (!/^\s*\d+\s*$/.test(line) || guess < 1 || guess > 1000) reject(`"${line}" is no integer from 1 to 1000`);
  if (guess === secret) {
    console.log('correct');
    process.exit(ACCEPTED);
  }
  if (++guesses === MOST_GUESSES) reject(`${MOST_GUESSES} guesses did not find ${secret}`);
  console.log(guess < secret ? 'higher' : 'lower');
}
reject('the solution ended before it found the secret');
