import assert from 'node:assert';
import { readFileSync } from 'node:fs';

const input: { args: number[]; steps: { call: string; args: unknown[] }[] } = JSON.parse(readFileSync(0, 'utf8'));
const [capacity = 0] = input.args;
assert(Number.isInteger(capacity) && capacity >= 1 && capacity <= 100, 'the capacity must be from 1 to 100');
for (const { call, args } of input.steps) {
  assert(['push', 'pop', 'size'].includes(call), `there is no method ${call}`);
  assert(args.length === (call === 'push' ? 1 : 0) && args.every(Number.isInteger), `wrong arguments for ${call}`);
}
