import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkCalls } from '../../judge/checkers/calls/check.ts';
import { contentOf } from '../../judge/files/content.ts';
import { packageRoot } from '../../judge/files/package.ts';
import { BUILD_ERRORS } from '../../judge/messages/builds.ts';
import { HINTS } from '../../judge/messages/cases.ts';
import { FILE_REASONS } from '../../judge/messages/files.ts';
import { REFUSALS, UNUSABLE_VALUES } from '../../judge/messages/harnesses.ts';
import { JUDGE_ERRORS } from '../../judge/messages/judge-errors.ts';
import { BLANK, fillBlanks } from '../../judge/messages/message.ts';
import { NOTICES, POLICY_ADVICE } from '../../judge/messages/notices.ts';
import { isQuotedKind } from '../../judge/messages/quoted.ts';
import { MESSAGE_KINDS } from '../../judge/messages/translate.ts';
import { translateMessage } from '../../judge/reporters/messages/judge-messages.ts';

const korean = (text: string) => translateMessage(text, { lang: 'ko' });

it.each([
  ['line 2: expected "printed", got "nothing"', '2번째 줄: 정답은 "printed"인데 출력은 "nothing"입니다'],
  [
    'out.txt, line 1: expected a space, got a line break',
    'out.txt 파일, 1번째 줄: 정답은 공백인데 출력은 줄바꿈입니다',
  ],
  ['A judge error: The checker c.py failed: exit code 3', '채점 오류: 체커(c.py) 실행에 실패했습니다: 종료 코드 3'],
  ['Problem a: 2 solutions could not be read: x, y.', '문제 a: 풀이 2개를 읽을 수 없습니다: x, y.'],
  [
    'a.py is not a source file. To judge it, put this under `students:` in the policy: 1: { entry: a.py }',
    'a.py: 소스 파일이 아닙니다. 채점하려면 정책 파일의 `students:` 아래에 다음 줄을 넣으세요: 1: { entry: a.py }',
  ],
  ['SIGSEGV (invalid memory access)', 'SIGSEGV (잘못된 메모리 접근)'],
  ['Error: printed nothing at a.ts:3', 'Error: printed nothing (위치: a.ts:3)'],
  [
    'a.rar is damaged. There is no source file. Other words.',
    'a.rar: 손상되었습니다. 소스 파일이 없습니다. Other words.',
  ],
  [
    'step 2: pop() returned 1, expected 2, after new Stack(), push(2)',
    '2단계, pop() 호출: 반환값은 1인데 정답은 2입니다. 앞선 호출: new Stack(), push(2)',
  ],
  [
    'f(1) could not be called: The solution has no function f. It has: g.',
    'f(1) 호출: 호출할 수 없습니다. 풀이에 f 함수가 없습니다. 찾은 이름: g.',
  ],
])('translates %s', (english, expected) => {
  expect(korean(english)).toBe(expected);
  expect(translateMessage(english, {})).toBe(english);
});

it.each([
  ['") returned 1, expected 2"', '"a"', '반환값은 ") returned 1, expected 2"인데 정답은 "a"입니다'],
  ['"1"', '1', '반환값은 "1"인데 정답은 1(숫자 대신 문자열 반환)입니다'],
  ['{"a":[1]}', '{"a":[2]}', '. ["a"][0] 항목은 1인데 정답은 2입니다'],
  [`"${'x '.repeat(50)}"`, '"a"', '…인데 정답은 "a"입니다'],
  ['1', 'throws {"names":["A","B"]}', '반환값은 1입니다. 기대한 예외는 A 또는 B입니다'],
  ['throws {"names":["E"],"message":"x, expected 3"}', '1', '예외가 발생했습니다. E: x, expected 3'],
  ['invalid "a promise that never settles"', '1', '반환값은 끝나지 않는 Promise입니다. 정답은 1입니다'],
])('translates a call that gives %s, and keeps its values', (output, answer, expected) => {
  for (const input of ['[") threw a", 2]', `["${'long '.repeat(30)}"]`]) {
    const testCase = { input: contentOf(input), answer: contentOf(answer) };
    const { message } = checkCalls({ kind: 'function', name: 'f' }, { kind: 'tokens' }, testCase, contentOf(output));
    expect(korean(message)).toContain(expected);
  }
});

it('translates every hint, and every sentence of a compile error', () => {
  const values = { limit: '8 MB', place: 'a.c', name: 'x', error: 'x', kind: 'x', owner: 'X' };
  for (const { en, ko } of Object.values(HINTS)) {
    expect(korean(`Error: a. b. c. ${fillBlanks(en, values)}`)).toBe(`Error: a. b. c. ${fillBlanks(ko, values)}`);
  }
  for (const { en, ko } of Object.values(BUILD_ERRORS)) {
    expect(korean(`a.c:1: error\n${fillBlanks(en, values)}\n`)).toBe(`a.c:1: error\n${fillBlanks(ko, values)}\n`);
  }
});

it.each(['Error: the stack is empty', 'line 3: expected 5, got 4', '', 'a. '.repeat(100_000), '("'.repeat(100_000)])(
  'keeps text %# that the judge did not write',
  (text) => expect(korean(text)).toBe(text),
);

it('names only known kinds of blank', () => {
  const blanks = Object.values(MESSAGE_KINDS).flatMap((all) => all.flatMap(({ en }) => [...en.matchAll(BLANK)]));
  const kinds = blanks.flatMap(([, , named = 'text']) => named.split('|'));
  expect(kinds.filter((kind) => !isQuotedKind(kind) && !MESSAGE_KINDS[kind])).toEqual([]);
});

it('finds in the source the words of each message that is written without its template', () => {
  const source = readdirSync(join(packageRoot, 'judge'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.endsWith('messages'))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8').replaceAll('\\`', '`'))
    .join('\n');
  const copied = [FILE_REASONS, REFUSALS, UNUSABLE_VALUES, JUDGE_ERRORS, NOTICES, POLICY_ADVICE, HINTS.flush].flat();
  const phrases = copied.flatMap(({ en }) => en.replace(BLANK, '\n').split(/\n| in the policy: |\. /));
  const trimmed = phrases.map((phrase) => phrase.replace(/^[ .,:]+|[ .,:]+$/g, ''));
  expect(trimmed.filter((phrase) => !source.includes(phrase))).toEqual([]);
});
