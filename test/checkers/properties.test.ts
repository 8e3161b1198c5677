import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkOutput } from '../../judge/checkers/registry.ts';
import { contentOf } from '../../judge/files/content.ts';
import type { BuiltInChecker } from '../../judge/model/problem.ts';
import { chunked } from './chunked.ts';

const RUNS = { seed: 9663, numRuns: 800 };
const NUMBER = /^[+-]?(\d*\.\d+|\d+\.|\d+)([eE][+-]?\d+)?$/;

const sizes = fc.array(fc.nat(5), { minLength: 1, maxLength: 12 });
const piece = fc.constantFrom('', ' ', ' ', '\n', '\n', '\r', '\t', '\f', 'a', 'A', '1', '가', '각', '\0', '[', '{');
/** Two texts that are mostly alike, since unrelated ones differ at once. */
const pairOf = (pieces: fc.Arbitrary<string>, maxLength: number): fc.Arbitrary<[string, string]> =>
  fc
    .array(fc.tuple(pieces, fc.option(pieces, { freq: 8 }), pieces), { maxLength, size: 'max' })
    .map((parts) => [parts.map(([a]) => a).join(''), parts.map(([a, keep, b]) => (keep === null ? b : a)).join('')]);

const tokensOf = (text: string): string[] => text.split(/[ \t-\r]+/).filter(Boolean);
const trimmed = (text: string): string =>
  text
    .replaceAll('\r', '')
    .replace(/[ \t\f]+$/gm, '')
    .replace(/\n+$/, '');

function naiveVerdict(checker: BuiltInChecker, output: string, answer: string): string {
  const fold = (text: string): string => (checker.kind === 'tokens' && checker.ignoreCase ? text.toLowerCase() : text);
  const sameTokens = tokensOf(fold(output)).join(' ') === tokensOf(fold(answer)).join(' ');
  if (checker.kind === 'tokens') return sameTokens ? 'AC' : 'WA';
  if (checker.kind === 'lines' ? trimmed(output) === trimmed(answer) : output === answer) return 'AC';
  return sameTokens ? 'PE' : 'WA';
}

test.each<BuiltInChecker>([
  { kind: 'lines' },
  { kind: 'exact' },
  { kind: 'tokens', ignoreCase: false },
  { kind: 'tokens', ignoreCase: true },
])('%j agrees with a naive checker, wherever the chunks end', (checker) => {
  const property = fc.property(pairOf(piece, 14), sizes, sizes, ([output, answer], left, right) => {
    const outcome = checkOutput(checker, chunked(output, left), chunked(answer, right));
    expect(outcome.verdict).toBe(naiveVerdict(checker, output, answer));
    expect(outcome).toEqual(checkOutput(checker, contentOf(output), contentOf(answer)));
  });
  fc.assert(property, RUNS);
});

test('float takes for a number just what the grammar does', () => {
  const checker: BuiltInChecker = { kind: 'tokens', ignoreCase: false, tolerance: { absolute: 0, relative: 1e-12 } };
  const token = fc.string({ unit: fc.constantFrom(...'0019..eE+-x'), minLength: 1, maxLength: 7 });
  const property = fc.property(token, sizes, (text, borders) => {
    const value = Number(text);
    const isNumber = NUMBER.test(text) && Number.isFinite(value);
    const answer = contentOf((Number.isFinite(value) ? value : 0).toExponential(16));
    expect(checkOutput(checker, chunked(text, borders), answer).verdict).toBe(isNumber ? 'AC' : 'WA');
  });
  fc.assert(property, { ...RUNS, numRuns: 2500 });
});

test('float accepts exactly the tolerance, and not a digit more', () => {
  const checker: BuiltInChecker = { kind: 'tokens', ignoreCase: false, tolerance: { absolute: 1e-6, relative: 0 } };
  const nanos = fc.bigInt(-(10n ** 24n), 10n ** 24n);
  const step = fc.constantFrom(-1001n, -1000n, -999n, 0n, 999n, 1000n, 1001n);
  const property = fc.property(nanos, step, sizes, (answer, error, borders) => {
    const { verdict } = checkOutput(
      checker,
      chunked(`x ${answer + error}e-9`, borders),
      contentOf(`x\n${answer}e-9\n`),
    );
    expect(verdict).toBe(error * error <= 1000n ** 2n ? 'AC' : 'WA');
  });
  fc.assert(property, RUNS);
});

test('a difference is a bounded piece of the text, in whole characters, on the right line', () => {
  const text = fc.string({ unit: fc.constantFrom(...'가각😀😁é😀가 a'), maxLength: 150, size: 'max' });
  const passage = fc.array(text, { maxLength: 5 }).map((lines) => lines.join('\n'));
  const property = fc.property(passage, passage, sizes, (head, tail, borders) => {
    const output = chunked(`${head}😀${tail}`, borders);
    const side = checkOutput({ kind: 'lines' }, output, contentOf(`${head}😁${tail}`)).difference?.actual;
    if (!side) throw new Error('no difference');
    expect(side.line).toBe(head.split('\n').length);
    expect(head.endsWith(side.before) && `😀${tail}`.startsWith(side.after)).toBe(true);
    expect(side.cutBefore).toBe(/[^\n]$/.test(head.slice(0, head.length - side.before.length)));
    expect(side.cutAfter).toBe(side.after !== `😀${tail}`);
    expect(Math.max(Buffer.byteLength(side.before), Buffer.byteLength(side.after))).toBeLessThanOrEqual(240);
  });
  fc.assert(property, { ...RUNS, numRuns: 300 });
});
