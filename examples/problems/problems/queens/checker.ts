// Called as `checker input output answer`. A placement proves itself, so the answer is not needed.
import { readFileSync } from 'node:fs';

const WRONG_ANSWER = 1;
const [inputPath, outputPath] = process.argv.slice(2);

function reject(reason: string): never {
  console.error(reason);
  process.exit(WRONG_ANSWER);
}

const size = Number(readFileSync(inputPath, 'utf8'));
const tokens = readFileSync(outputPath, 'utf8').match(/\S+/g) ?? [];
if (tokens.length !== size) reject(`expected ${size} columns, got ${tokens.length}`);

// The output may be anything, and a checker that crashes on it is a judge error.
const columns = tokens.map((token) =>
  /^[1-9]\d*$/.test(token) && Number(token) <= size ? Number(token) : reject(`${token} is no column from 1 to ${size}`),
);

for (let row = 0; row < size; row++) {
  for (let above = 0; above < row; above++) {
    const apart = Math.abs(columns[row] - columns[above]);
    if (apart === 0 || apart === row - above)
      reject(`the queens in rows ${above + 1} and ${row + 1} attack each other`);
  }
}
