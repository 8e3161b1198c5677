import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PASSES } from '../../judge/authoring/stress/edits.ts';
import { Shrinker } from '../../judge/authoring/stress/shrink.ts';
import { joinTokens, splitTokens } from '../../judge/authoring/stress/token-lines.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';
import { growthOf, LINEAR_GROWTH } from '../support/growth.ts';

const token = fc.oneof(
  { weight: 3, arbitrary: fc.nat(4).map(String) },
  fc.constantFrom('', '-1', '-0', '007', '1.5', '1e9', '9999999', '0x2', 'Infinity', '..#', '01', '😀', '가😀', '\r'),
);
const input = fc.array(fc.array(token, { maxLength: 4 }), { minLength: 1, maxLength: 6 }).map(joinTokens);

const SHAPES = {
  'a list': (size) => `${size}\n${'5 '.repeat(size - 1)}77\n`,
  'counted lines': (size) => `${size}\n${'3 4\n'.repeat(size - 1)}77 4\n`,
  'test cases': (size) => `${size}\n${'2\n3 4\n'.repeat(size - 1)}1\n77\n`,
  'one long word': (size) => `${'ab'.repeat(size)}77\n`,
};

async function shrink(text: string, fails: (text: string) => boolean) {
  let runs = 0;
  const failureOf = (data) => ({ input: data, answer: data, result: { verdict: 'WA' } });
  const test = async (data) => {
    runs++;
    return fails(bytesOf(data).toString()) ? failureOf(data) : undefined;
  };
  const concurrency = { slots: 1, signal: new AbortController().signal };
  const shrinker = new Shrinker({ test }, failureOf(contentOf(text)), concurrency, () => {});
  await shrinker.byEdits();
  return { runs, smallest: bytesOf(shrinker.best.input).toString() };
}

it('makes every edit of any input without a crash', () => {
  const property = fc.property(input, (text) => {
    const tokenLines = splitTokens(text);
    const edited = PASSES.flatMap((pass) => [...pass(tokenLines)]).map((edit) => joinTokens(edit()));
    expect(edited.join('')).not.toMatch(/undefined|NaN/);
    expect(joinTokens(tokenLines)).toBe(text);
  });
  fc.assert(property, { seed: 11, numRuns: 400 });
});

it('ends on any input, with one that is no longer and still fails', async () => {
  const property = fc.asyncProperty(input, fc.nat(), async (text, at) => {
    const needed = [...text][at % [...text].length];
    const { smallest } = await shrink(text, (candidate) => candidate.includes(needed));
    expect(smallest).toContain(needed);
    expect(smallest.length).toBeLessThanOrEqual(text.length);
  });
  await fc.assert(property, { seed: 11, numRuns: 60 });
});

it.each(Object.keys(SHAPES))('needs few more runs for %s of ten times the size', async (shape) => {
  const runsFor = async (size) => (await shrink(SHAPES[shape](size), (text) => text.includes('77'))).runs;
  expect(await runsFor(1000)).toBeLessThan(3 * (await runsFor(100)));
});

it.each(Object.keys(SHAPES))('lists the edits of %s in linear time', (shape) => {
  const growth = growthOf(500, (size) => () => PASSES.map((pass) => [...pass(splitTokens(SHAPES[shape](size)))]));
  expect(growth).toBeLessThan(LINEAR_GROWTH);
});
