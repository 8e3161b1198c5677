import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { generatorArgsAt } from '../../judge/authoring/stress/generator-args.ts';
import { inOrder } from '../../judge/authoring/stress/in-order.ts';
import { Shrinker } from '../../judge/authoring/stress/shrink.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';

const rowsOf = (text) =>
  text
    .slice(0, -1)
    .split('\n')
    .map((line) => line.split(' '));
const areNumbers = (rows) => rows.flat().every((token) => /^-?\d+$/.test(token));
const hasShape = (rows, height, width) => rows.length === +height && rows.every((row) => row.length === +width);
const holds = (rows, token) => rows.flat().includes(token);

/** Functions of the input's rows stand in for the programs. */
async function shrunk(text, isValid, fails, { slots = 2, verdictOf = (_rows) => 'WA' } = {}) {
  const test = async (input) => {
    const rows = rowsOf(bytesOf(input).toString());
    return isValid(rows) && fails(rows) ? { input, answer: input, result: { verdict: verdictOf(rows) } } : undefined;
  };
  const concurrency = { slots, signal: new AbortController().signal };
  const shrinker = new Shrinker({ test }, await test(contentOf(text)), concurrency, () => {});
  await shrinker.byEdits();
  return bytesOf(shrinker.best.input).toString();
}

describe('shrinking', () => {
  const isList = ([[n], ...rest]) => hasShape(rest, 1, n) && areNumbers(rest);
  const isTests = ([[t], ...rest]) =>
    rest.length === 2 * t && rest.every((row, index) => index % 2 === 1 || isList([row, rest[index + 1]]));

  it.each([
    ['a list', '6\n4 9 77 3 8 1\n', isList, '1\n77\n'],
    ['a list on the line of its count', '4 5 77 6 2\n', ([[n, ...items]]) => items.length === +n, '1 77\n'],
    ['two lists', '3\n5 77 6\n7 8 9\n', ([[n], ...rest]) => hasShape(rest, 2, n), '1\n77\n0\n'],
    ['counted lines', '3\n1 2\n77 4\n5 6\n', ([[n], ...rest]) => hasShape(rest, n, 2), '1\n77 0\n'],
    ['a tree', '4\n1 2\n77 4\n5 6\n', ([[n], ...rest]) => hasShape(rest, n - 1, 2), '2\n77 0\n'],
    ['a square', '3\n1 2 3\n4 5 77\n7 8 9\n', ([[n], ...rest]) => hasShape(rest, n, n), '1\n77\n'],
    ['a rectangle', '2 3\n1 2 3\n4 77 6\n', ([[r, c], ...rest]) => hasShape(rest, r, c), '1 1\n77\n'],
    ['test cases', '3\n2\n5 6\n3\n4 77 9\n1\n8\n', isTests, '1\n1\n77\n'],
    ['lines without a count', '1 2\n3 77 4\n5\n', areNumbers, '77\n'],
  ])('reduces %s to the item that matters', async (_, text, isValid, smallest) => {
    expect(await shrunk(text, isValid, (rows) => holds(rows, '77'))).toBe(smallest);
  });

  it('cuts a grid of characters', async () => {
    const isGrid = ([[r, c], ...rest]) => hasShape(rest, r, 1) && rest.every(([row]) => row.length === +c);
    expect(await shrunk('3 4\n....\n..#.\n....\n', isGrid, (rows) => rows.join().includes('#'))).toBe('1 1\n#\n');
  });

  it.each([1, 8])('finds the exact threshold of a number with %i concurrency', async (slots) => {
    const fails = ([, items]) => items.some((item) => item > 123456);
    expect(await shrunk('3\n5 987654321 7\n', isList, fails, { slots })).toBe('1\n123457\n');
  });

  it('does not slip to another verdict', async () => {
    const verdictOf = ([[n]]) => (n < 2 ? 'RE' : 'WA');
    expect(await shrunk('4\n5 6 7 8\n', isList, () => true, { verdictOf })).toBe('2\n0 0\n');
  });
});

describe('the sequence', () => {
  it('rises from 1 to the largest size, and comes to every size', () => {
    const sizes = Array.from({ length: 1000 }, (_, index) => generatorArgsAt(index, 1, 100).size);
    expect([sizes[0], sizes[24], new Set(sizes).size]).toEqual([1, 100, 100]);
  });

  it('gives outcomes in order, whichever ends first', async () => {
    const outcomes = [];
    const concurrency = { slots: 3, signal: new AbortController().signal };
    for await (const ms of inOrder([30, 1, 10], concurrency, (ms) => sleep(ms, ms))) outcomes.push(ms);
    expect(outcomes).toEqual([30, 1, 10]);
  });
});
