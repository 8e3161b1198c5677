import { describe, expect, test } from 'vitest';
import { excerptOf } from '../../judge/checkers/excerpt.ts';
import { checkOutput } from '../../judge/checkers/registry.ts';
import { contentOf, derivedContent } from '../../judge/files/content.ts';
import type { BuiltInChecker } from '../../judge/model/problem.ts';
import type { CaseVerdict } from '../../judge/model/report/report.ts';
import { inEnglish } from '../support/words.ts';
import { repeated } from './chunked.ts';

const lines: BuiltInChecker = { kind: 'lines' };
const exact: BuiltInChecker = { kind: 'exact' };
const tokens: BuiltInChecker = { kind: 'tokens', ignoreCase: false };
const anyCase: BuiltInChecker = { kind: 'tokens', ignoreCase: true };
const float = (absolute: number, relative: number = absolute): BuiltInChecker => ({
  ...tokens,
  tolerance: { absolute, relative },
});

function check(checker: BuiltInChecker, output: string | Buffer, answer: string): CaseVerdict {
  return inEnglish(checkOutput(checker, contentOf(output), contentOf(answer)));
}

test.each<[BuiltInChecker, string | Buffer, string, string, string]>([
  [lines, '1 \r\n2\t\n\n \n', '1\n2\n', 'AC', ''],
  [lines, '3', '3\n', 'AC', ''],
  [lines, '1\n2\n93\n', '1\n2\n92\n', 'WA', 'line 3: expected "92", got "93"'],
  [lines, '1  2\n4\n', '1 2\n3\n', 'WA', 'line 2: expected "3", got "4"'],
  [lines, '12', '123\n', 'WA', 'line 1: expected "123", got "12"'],
  [lines, '1\n', '1\n7\n', 'WA', 'line 2: output ended early, expected "7"'],
  [lines, '1\n7\n', '1\n', 'WA', 'line 2: expected no more output, got "7"'],
  [lines, '', '1\n', 'WA', 'printed nothing'],
  [lines, '가각', '가간', 'WA', 'line 1: expected "가간", got "가각"'],
  [lines, Buffer.from([0xff]), '\ufffd', 'WA', 'line 1: expected "\ufffd", got "\ufffd"'],
  [lines, '1\n2\n', '1 2\n', 'PE', 'line 1: expected a space, got a line break'],
  [lines, ' 1\n', '1\n', 'PE', 'line 1: expected "1", got a space'],
  [exact, '1', '1\n', 'PE', 'line 1: expected a line break, got the end of the output'],
  [tokens, ' 1\n\n2', '1 2\n', 'AC', ''],
  [tokens, '1\u00a02', '1 2', 'WA', 'line 1: expected "1", got "1\u00a02"'],
  [tokens, 'yes', 'YES', 'WA', 'line 1: expected "YES", got "yes"'],
  [anyCase, 'yes', 'YES', 'AC', ''],
  [anyCase, 'é', 'É', 'WA', 'line 1: expected "É", got "é"'],
])('%j on %j against %j', (checker, output, answer, verdict, message) => {
  expect(check(checker, output, answer)).toMatchObject({ verdict, message });
});

test.each<[BuiltInChecker, string, string, string]>([
  [float(0.1, 0), '1.1', '1', 'AC'],
  [float(0.1, 0), '1.10000000000000001', '1', 'WA'],
  [float(1e-6), '1000001', '1e6', 'AC'],
  [float(1e-6), '1000001.001', '1e6', 'WA'],
  [float(1e-6, 0), '1000000000000.00001', '1000000000000', 'WA'],
  [float(0, 0.5), '1', '2', 'AC'],
  [float(0, 0.5), '2', '1', 'WA'],
  [float(0), '-0.', '+.0E5', 'AC'],
  [float(0), '1e-99999999999999999999', '0', 'AC'],
  [float(1e-6), '0x10', '16', 'WA'],
  [float(1e-6), 'NaN', '1', 'WA'],
  [float(1e-6), 'NaN', 'NaN', 'AC'],
  [float(1e-6), '1e999', '2e999', 'WA'],
])('%j on %s against %s is %s', (checker, output, answer, verdict) => {
  expect(check(checker, output, answer).verdict).toBe(verdict);
});

describe('a huge token', () => {
  test('leaves a small difference', () => {
    const outcome = inEnglish(checkOutput(lines, repeated('', '가', 1e6, 'a'), repeated('', '가', 1e6, 'b')));
    expect(outcome.message).toBe(`line 1: expected "…${'가'.repeat(20)}b", got "…${'가'.repeat(20)}a"`);
    expect(outcome.difference?.actual).toMatchObject({ before: '가'.repeat(80), after: 'a', cutBefore: true });
  });

  test('can still be a number', () => {
    expect(inEnglish(checkOutput(float(1e-6), repeated('0.', '9', 2e6, ''), contentOf('1'))).verdict).toBe('AC');
    expect(inEnglish(checkOutput(float(0), repeated('1', '0', 2e6, 'e-2000000'), contentOf('1'))).verdict).toBe('AC');
  });
});

test('a difference holds three lines each way', () => {
  expect(check(lines, 'a\nb\nc\nd1\ne\nf\ng\n', 'a\nb\nc\nd2\n').difference).toEqual({
    expected: { line: 4, before: 'b\nc\nd', after: '2\n', cutBefore: false, cutAfter: false },
    actual: { line: 4, before: 'b\nc\nd', after: '1\ne\nf\n', cutBefore: false, cutAfter: true },
  });
});

test('every reading is closed, even one that stops early', () => {
  let open = 0;
  const output = derivedContent(repeated('', 'x', 5000, ''), function* (chunks): Generator<Buffer> {
    open++;
    try {
      yield* chunks;
    } finally {
      open--;
    }
  });
  inEnglish(checkOutput(lines, output, contentOf('y')));
  excerptOf(output, 10);
  expect(open).toBe(0);
});

test('an excerpt ends between two characters', () => {
  expect(excerptOf(contentOf('a가😀'), 8)).toEqual({ text: 'a가😀', cut: false });
  expect(excerptOf(contentOf('a가😀'), 7)).toEqual({ text: 'a가', cut: true });
  expect(excerptOf(contentOf('a가😀'), 3)).toEqual({ text: 'a', cut: true });
});
