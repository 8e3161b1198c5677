import assert from 'node:assert';
import { readFileSync } from 'node:fs';

const input = readFileSync(0, 'utf8');
assert(/^[1-9]\d*\n$/.test(input), 'expected one line with one positive integer');
assert(Number(input) <= 1000, 'the secret must be at most 1000');
