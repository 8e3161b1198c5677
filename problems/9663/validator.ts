// Accepts one line that holds N, from 1 to 14, and nothing else.
import { readFileSync } from 'node:fs';

const LARGEST_N = 14;

function faultOf(input: string): string | undefined {
  if (!input.endsWith('\n')) return 'the input must end with a line break';
  const [first = '', ...rest] = input.slice(0, -1).split('\n');
  if (!/^[1-9]\d*$/.test(first) || Number(first) > LARGEST_N) {
    return `line 1: expected N from 1 to ${LARGEST_N}, found ${JSON.stringify(first)}`;
  }
  return rest.length > 0 ? 'line 2: expected the end of the input' : undefined;
}

const fault = faultOf(readFileSync(0, 'utf8'));
if (fault) {
  console.error(fault);
  process.exitCode = 1;
}
