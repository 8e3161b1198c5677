import { expect, test } from 'vitest';
import { checkIgnoringPrompts } from '../../judge/checkers/prompts.ts';
import { contentOf } from '../../judge/files/content.ts';
import { inEnglish } from '../support/words.ts';

const check = (output: string, answer: string, kind = 'lines') =>
  inEnglish(checkIgnoringPrompts({ kind }, contentOf(output), contentOf(answer)));

test.each([
  ['Enter n: 7\n', '7\n'],
  ['Enter 2 numbers: \n7\n', '7\n'],
  ['n을 입력하세요: Sum =  7\n', '7\n'],
  ['1st number:2nd number (b>0):\r\nSum = \n7\nAgain? (y/n): ', '7\n'],
  ['>>> Result => 7\n', '7\n'],
  ['Enter n: Sum = 7\n', 'Sum = 7\n'],
  ['Enter n:\nRows:\n1\n', 'Rows:\n1\n'],
  ['Height:   *\n ***\n', '  *\n ***\n'],
  ['Word: \nWord: abc\n', '\nabc\n'],
  ['a: b\n', 'a: b\n'],
])('%j is right for %j under every checker', (output, answer) => {
  expect(['lines', 'tokens', 'exact'].map((kind) => check(output, answer, kind).verdict)).toEqual(['AC', 'AC', 'AC']);
});

test.each([
  ['3 or 4: 5\n', '5\n'],
  ['Sum = 3 Sum = 4\n', '4\n'],
  ['Sum = 3\nSum = 4\n', '4\n'],
  ['Sum = -4\n', '4\n'],
  ['The sum is 4\n', '4\n'],
  ['Bob: 3\n', 'Alice: 3\n'],
  ['3\n', 'Alice: 3\n'],
])('%j is wrong for %j', (output, answer) => {
  expect(check(output, answer).verdict).toBe('WA');
});

test('a failure shows the real output', () => {
  expect(check('Enter n:\nSum = 3\n', '4\n')).toMatchObject({
    message: 'line 2: expected "4", got "3"',
    difference: { actual: { line: 2, before: 'Enter n:\nSum = ', after: '3\n' } },
  });
  expect(check('Enter n: ', '4\n').message).toBe('printed nothing but prompts');
});

test('long and odd outputs are checked to the end', () => {
  for (const piece of ['a(b)', '(a', 'a:', ' ', '>', 'a:\n']) {
    expect(check(piece.repeat(50_000), `x:${' '.repeat(50_000)}1`).verdict).toBe('WA');
  }
});
