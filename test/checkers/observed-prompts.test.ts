import { expect, test } from 'vitest';
import { checkWithoutPrompts } from '../../judge/checkers/observed-prompts.ts';
import { dropLabels, dropPrompts, learnWording } from '../../judge/checkers/reference-prompts.ts';
import { contentOf } from '../../judge/files/content.ts';
import { inEnglish } from '../support/words.ts';

/** In an output, "|" marks a read. */
function check(output, answer, checker = { kind: 'lines' }) {
  let printed = 0;
  const pieces = output.split('|');
  const reads = pieces.slice(0, -1).map((piece) => {
    printed += Buffer.byteLength(piece);
    return [printed, 0];
  });
  return inEnglish(checkWithoutPrompts(checker, contentOf(pieces.join('')), contentOf(answer), reads));
}

test.each([
  ['Type a number > 0 |7\n', '7\n'],
  ['Welcome\n\n2. 숫자를 입력하세요.|\n7\n', '7\n'],
  ['Next |6\nNext |8\n', '6\n8\n'],
  ['Next |Twice: 6\nNext |Twice: 8\nNext |', '6\n8\n'],
  ['n |That is too small.\nn |Sum = 7\n', '7\n'],
  ['7 is the least |7\n', '7\n'],
  ['1 1|1 2|', '1 1 2\n'],
  ['Sum of what |Sum = 7\n', 'Sum = 7\n'],
  ['Height |  #\n ##\n', '  #\n ##\n'],
  ['n |7\nPress Enter|', '7\n'],
  ['n |', ''],
])('%j is right for %j under every checker', (output, answer) => {
  for (const kind of ['lines', 'tokens', 'exact', 'exact-any-case', 'boj']) {
    expect(check(output, answer, { kind }).verdict, kind).toBe('AC');
  }
});

test.each([
  ['n |not 7\n', '7\n'],
  ['n |3\n7\n', '7\n'],
  ['n |75 again|', '7\n'],
  ['n |7.5 again|', '7\n'],
  ['n |1|2\n', '12\n'],
  ['- |5\n', '-5\n'],
  ['n |Bob: 90\n', 'Ann: 90\n'],
  ['Next |8\nNext |8\n', '6\n8\n'],
])('%j is wrong for %j', (output, answer) => expect(check(output, answer).verdict).toBe('WA'));

test('an indent counts, and so do the options of the checker', () => {
  expect(check('Height |#\n##\n', ' #\n##\n').verdict).toBe('PE');
  expect(check('Go |YES\nGo |No\n', 'yes\nno\n', { kind: 'tokens', ignoreCase: true }).verdict).toBe('AC');
});

test('a failure shows the first wrong answer in the real output', () => {
  expect(check('Next |5\nNext |8\n', '6\n8\n').difference.actual).toMatchObject({ line: 1, before: 'Next ' });
  expect(check('Next |6\nNext |9\n', '6\n8\n').message).toBe('line 2: expected "8", got "9"');
});

test('many reads that could all be answers are checked to the end', () => {
  expect(check(`${'1 '.repeat(300)}2|`.repeat(300), `${'1 '.repeat(100_000)}3`).verdict).toBe('WA');
});

test.each([
  [
    ['A?\nB > |Thanks.\nC >|1\n', 'A?\nB > |Thanks.\nC >|2\n'],
    ['1\n', '2\n'],
  ],
  [
    ['n |6 is even\nn |Sum: 1\n', 'n |8 is even\nn |Sum: 2\n'],
    ['6 is even\n1\n', '8 is even\n2\n'],
  ],
  [
    ['|YES\n|NO\n', '|YES\n|YES\n'],
    ['YES\nNO\n', 'YES\nYES\n'],
  ],
  [
    ['n |Too low: |Ann: 1\n', 'n |Too high: |Cy: 2\n'],
    ['Too low: Ann: 1\n', 'Too high: Cy: 2\n'],
  ],
])('the reference that prints %j answers %j', (outputs, answers) => {
  const talks = outputs.map((output) => {
    const pieces = output.split('|');
    return { input: '', ending: pieces.pop(), pieces };
  });
  const { prompts, labels } = learnWording(talks);
  expect(talks.map((talk) => dropLabels(dropPrompts(talk, prompts), labels))).toEqual(answers);
});
