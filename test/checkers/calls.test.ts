import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { answerFromReference } from '../../judge/checkers/calls/answer.ts';
import { checkCalls } from '../../judge/checkers/calls/check.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';
import { inEnglish } from '../support/words.ts';

const F = { kind: 'function', name: 'f' } as const;
const STACK = { kind: 'class', name: 'Stack' } as const;
const STEPS = '{"args":[9],"steps":[{"call":"push","args":[1]},{"call":"pop","args":[]}]}';
const THROWN = 'throws {"names":["KeyError","LookupError"],"message":"k","file":"a.py","line":3}';

function check(output: string, answer: string, options = {}, input = '[[1,2],"a"]') {
  const testCase = { input: contentOf(input), answer: contentOf(answer) };
  return inEnglish(checkCalls(input === STEPS ? STACK : F, { kind: 'lines', ...options }, testCase, contentOf(output)));
}

describe('a returned value', () => {
  it.each([
    ['2.0', '2', 'AC'],
    ['-0.0', '0', 'AC'],
    ['1e+21', '1000000000000000000000', 'AC'],
    ['{"b":1, "a":[]}', '{"a":[],"b":1}', 'AC'],
    ['"\\u00e9"', '"é"', 'AC'],
    ['NaN', 'NaN', 'AC'],
    ['9007199254740992', '9007199254740993', 'WA'],
    ['9007199254740992.0', '9007199254740993', 'WA'],
    ['Infinity', '9'.repeat(400), 'WA'],
    ['"1"', '1', 'WA'],
    ['true', '1', 'WA'],
    ['undefined', 'null', 'WA'],
    ['{"a":undefined}', '{}', 'WA'],
    ['{"a":1,"a":2}', '{"a":2}', 'WA'],
    ['[]', '{}', 'WA'],
    ['any', '1', 'WA'],
    ['1\n1', '1', 'WA'],
    [THROWN, 'throws {"names":["LookupError"]}', 'AC'],
    [THROWN, 'throws {"names":["TypeError"]}', 'WA'],
    ['error {"names":[],"message":"no f"}', 'throws {"names":[]}', 'RE'],
    ['throws nonsense', 'throws {"names":[]}', 'WA'],
  ])('%s against %s is %s', (output, answer, verdict) => {
    expect(check(output, answer).verdict).toBe(verdict);
  });

  it('may differ by the tolerance, at any depth', () => {
    const options = { tolerance: { absolute: 0.1, relative: 0 } };
    const verdicts = ['1.1', '1.11', '"1"', 'NaN'].map((got) => check(`[{"a":${got}}]`, '[{"a":1}]', options).verdict);
    expect(verdicts).toEqual(['AC', 'WA', 'WA', 'WA']);
  });

  it('equals itself however it is spaced, and no garbage makes the check fail', () => {
    const property = fc.property(fc.jsonValue(), fc.string(), (value, garbage) => {
      const text = JSON.stringify(value);
      expect(check(JSON.stringify(value, null, 1).replaceAll('\n', ''), text).verdict).toBe('AC');
      expect(check(`${text}]${garbage}`, text).verdict).toBe('WA');
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('a failure', () => {
  it.each([
    ['[1]', '[2,4]', 'returned [1], expected [2, 4]'],
    ['"1"', '1', 'returned "1", expected 1 (a string in place of a number)'],
    ['[[1]]', '[[1,2]]', 'returned [[1]], expected [[1, 2]]: [0][1] is missing'],
    ['invalid "a list that contains itself"', '[]', 'returned a list that contains itself, expected []'],
    ['1', 'throws {"names":[]}', 'returned 1, expected it to throw an exception'],
    ['', '1', 'did not return: the program ended first'],
    ['['.repeat(1e6), '1', 'returned a value that is nested more than 1000 levels deep, expected 1'],
    [`[${'0,'.repeat(1e6)}0]`, '1', `returned far too large a value, [${'0,'.repeat(29)}0…, expected 1`],
  ])('reads as a call: %#', (output, answer, said) => {
    expect(check(output, answer).message).toBe(`f([1, 2], "a") ${said}`);
  });

  it('marks the first difference', () => {
    expect(check('{"é":[1,"abX"]}', '{"é":[1,"abc"]}').difference).toMatchObject({
      actual: { before: '{"é": [1, "ab', after: 'X"]}' },
      expected: { before: '{"é": [1, "ab', after: 'c"]}' },
    });
  });

  it('is found at the greatest depth', () => {
    const nest = (text: string) => '['.repeat(1000) + text + ']'.repeat(1000);
    expect(check(nest('1'), nest('2')).message).toMatch(/\[0\] is 1, expected 2$/);
  });

  it("names the step, what led to it, and the student's line", () => {
    expect(check(`null\nundefined\n${THROWN}`, 'any\nnull\n1', {}, STEPS)).toEqual({
      verdict: 'RE',
      message: 'step 2: pop() threw KeyError: k at a.py:3, after new Stack(9), push(1)',
      location: { file: 'a.py', line: 3 },
    });
  });

  it("is the judge's if the answer is not one", () => {
    expect(() => check('1', '')).toThrow('answer');
  });
});

describe("the reference's output", () => {
  it.each([THROWN, 'error {"names":[]}', 'invalid "a set"', '[undefined]', '', 'oops', '1\n2'])(
    '%j is no answer',
    (text) => {
      expect(answerFromReference(F, contentOf('[]'), contentOf(text))).toHaveProperty('error');
    },
  );

  it('leaves a step that returns undefined unchecked', () => {
    const answer = answerFromReference(STACK, contentOf(STEPS), contentOf('null\nundefined\n1\n'));
    expect('error' in answer ? answer : bytesOf(answer).toString()).toBe('null\nany\n1\n');
  });
});
