import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeInput } from '../../judge/languages/node/harness/decode.ts';
import { encodeValue } from '../../judge/languages/node/harness/encode.ts';
import { runCalls } from '../../judge/languages/node/harness/run.ts';
import { exposeTopLevel } from '../../judge/languages/node/top-level.ts';
import { worded } from '../support/words.ts';

async function linesOf(kind, name, exported, input) {
  const lines = [];
  const host = {
    write: (line) => lines.push(worded(line)),
    locate: () => undefined,
    settle: async (promise) => promise,
  };
  await runCalls({ kind, name }, input, { exported, topLevel: {} }, host);
  return lines;
}

describe('values', () => {
  it('writes JSON values as JSON does', () => {
    const values = fc.jsonValue().filter((value) => !/e\+|\d{16}/.test(JSON.stringify(value)));
    const property = fc.property(values, (value) => encodeValue(value) === JSON.stringify(value));
    fc.assert(property, { seed: 1 });
    const long = Array.from({ length: 10_000 }, (_, index) => index);
    expect(encodeValue(long)).toBe(JSON.stringify(long));
  });

  it('keeps large integers exact, and digits in strings as they are', () => {
    const text =
      '[9007199254740993,-9007199254740991,"bigint:12345678901234567890",0.12345678901234566,{"__proto__":1}]';
    expect(decodeInput(text).slice(0, 2)).toEqual([9007199254740993n, -9007199254740991]);
    expect(encodeValue(decodeInput(text))).toBe(text);
  });

  const cycle = [];
  cycle.push({ cycle });
  const shared = [1];
  it.each([
    [[undefined, Number.NaN, -1 / 0, -0, 2 ** 60], '[undefined,NaN,-Infinity,0,1152921504606846976]'],
    [[new BigInt64Array([5n]), Buffer.from('a'), shared, shared], '[[5],[97],[1],[1]]'],
    [new Map().set('__proto__', 1).set(2, 3), '{"2":3,"__proto__":1}'],
    [new Map().set([], 1), 'invalid "a Map with a key that is no string or number"'],
    [cycle, 'invalid "a list that contains itself"'],
    [[new Set()], 'invalid "a Set"'],
    [{ f() {} }, 'invalid "a function"'],
    [Symbol(), 'invalid "a symbol"'],
    [Array.from({ length: 1e5 }).reduce((inner) => [inner], []), expect.stringMatching(/^invalid .* nested more/)],
  ])('encodes value %#', (value, line) => expect(worded(encodeValue(value))).toEqual(line));
});

describe('calls', () => {
  class Empty extends RangeError {}
  class Stack {
    items = [];
    push_item(item) {
      this.items.push(item);
      return this;
    }
    peek() {
      throw new Empty('none');
    }
    get size() {
      return this.items.length;
    }
  }

  it('goes on after a step that fails', async () => {
    const steps = [['pushItem', 1], ['peek'], ['size'], ['size', 1], ['toString']];
    const input = { args: [], steps: steps.map(([call, ...args]) => ({ call, args })) };
    expect(await linesOf('class', 'Stack', { Stack }, input)).toEqual([
      'null',
      'invalid "the object itself"',
      'throws {"names":["Empty","RangeError","Error"],"message":"none"}',
      '1',
      expect.stringMatching(/^error .*size is a property/),
      expect.stringMatching(/^error .*no method toString\. It has: items, push_item, peek, size"/),
    ]);
  });

  it('does not count the failure of a wrapper class as a throw', async () => {
    class Solution {
      constructor() {
        throw new Error('no');
      }
    }
    expect(await linesOf('function', 'f', { Solution }, [])).toEqual([expect.stringMatching(/^error /)]);
  });
});

it('exposes top-level names after the directives, and no built-in', () => {
  const text = "#!/bin/node\n'use strict'\nlet a = 1, b = new Set(); function* c() { const inner = 1 } const { d } = e";
  const exposed = exposeTopLevel(text, ['Set', 'd']).split('\n');
  expect(exposed).toHaveLength(3);
  expect(exposed[2].match(/\w+(?=: \(\))/g)).toEqual(['a', 'b', 'c', 'd']);
});
