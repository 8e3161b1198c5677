// Accepts N, from 1 to 10, and then N rows of N cells. A cell is 0 or 1, and single spaces part them.
import { readFileSync } from 'node:fs';

const LARGEST_N = 10;

function faultOf(input: string): string | undefined {
  if (!input.endsWith('\n')) return 'the input must end with a line break';
  const [first = '', ...rows] = input.slice(0, -1).split('\n');
  const n = Number(first);
  if (!/^[1-9]\d*$/.test(first) || n > LARGEST_N) {
    return `line 1: expected N from 1 to ${LARGEST_N}, found ${JSON.stringify(first)}`;
  }
  if (rows.length !== n) return `expected ${n} rows after line 1, found ${rows.length}`;
  for (const [index, row] of rows.entries()) {
    const fault = faultOfRow(row.split(' '), n);
    if (fault) return `line ${index + 2}: ${fault}`;
  }
  return undefined;
}

function faultOfRow(cells: readonly string[], n: number): string | undefined {
  const stranger = cells.find((cell) => cell !== '0' && cell !== '1');
  if (stranger === '') return 'expected single spaces between cells, and none around them';
  if (stranger !== undefined) return `expected 0 or 1, found ${JSON.stringify(stranger)}`;
  return cells.length === n ? undefined : `expected ${n} cells, found ${cells.length}`;
}

const fault = faultOf(readFileSync(0, 'utf8'));
if (fault) {
  console.error(fault);
  process.exitCode = 1;
}
