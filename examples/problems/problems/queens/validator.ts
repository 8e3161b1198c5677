import assert from 'node:assert';
import { readFileSync } from 'node:fs';

const input = readFileSync(0, 'utf8');
assert(/^[1-9]\d*\n$/.test(input), 'expected one line with one integer');
assert(Number(input) >= 4 && Number(input) <= 16, 'N must be from 4 to 16');
