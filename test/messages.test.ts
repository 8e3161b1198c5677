import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkCalls } from '../judge/checkers/calls/check.ts';
import { contentOf } from '../judge/files/content.ts';
import { packageRoot } from '../judge/files/package.ts';
import { BUILD_ERRORS } from '../judge/messages/builds.ts';
import { DIFFERENCES } from '../judge/messages/cases.ts';
import { REFUSALS, UNUSABLE_VALUES } from '../judge/messages/harnesses.ts';
import { joinParts, verbatim } from '../judge/messages/message.ts';
import { messageIn, store } from '../judge/messages/stored.ts';
import { clipMessage, isKnown, word } from '../judge/messages/words.ts';

const textsIn = (folder: string) =>
  readdirSync(join(packageRoot, 'judge', folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => ({ name: entry.name, text: readFileSync(join(entry.parentPath, entry.name), 'utf8') }));

function checkCall(output: string, answer = '1') {
  const testCase = { input: contentOf('[2]'), answer: contentOf(answer) };
  return checkCalls({ kind: 'function', name: 'f' }, { kind: 'tokens' }, testCase, contentOf(output)).message;
}

it('knows every message, each by an id of its own', async () => {
  const files = textsIn('messages').filter(({ text }) => text.includes('= defineMessages('));
  const modules = await Promise.all(files.map(({ name }) => import(join(packageRoot, 'judge/messages', name))));
  const makers = modules.flatMap(Object.values).flatMap(Object.values);
  expect(new Set(makers.map(({ id }) => id)).size).toBe(makers.length);
  const blanksOf = (template) =>
    Object.fromEntries([...template.matchAll(/<(\w+)>/g)].map(([all, name]) => [name, all]));
  for (const make of makers) expect(word(make(blanksOf(make.en)), 'ko')).toBe(make.ko);
});

it('has a message for each id that a harness sends, and no other', () => {
  const source = textsIn('languages').flatMap(({ text }) => text);
  const sent = [...source.join().matchAll(/(?<=["'])(?:refusal|unusable)\.\w+|REFUSALS\.\w+/g)];
  const ids = new Set(sent.map(([id]) => id.replace('REFUSALS', 'refusal')));
  const defined = [...Object.values(REFUSALS), ...Object.values(UNUSABLE_VALUES)].map(({ id }) => id);
  expect([...ids].sort()).toEqual(defined.sort());
});

it.each([
  ['") returned 1, expected 2"', '"a"', '반환값은 ") returned 1, expected 2"인데 정답은 "a"입니다'],
  ['"<expected>"', '1', '반환값은 "<expected>"인데 정답은 1(숫자 대신 문자열 반환)입니다'],
  ['1', 'throws {"names":["A","B"]}', '반환값은 1입니다. 기대한 예외는 A 또는 B입니다'],
  ['throws {"names":["E"],"message":"printed nothing"}', '1', '예외가 발생했습니다. E: printed nothing'],
  ['invalid {"id":"unusable.pending"}', '1', '반환값은 끝나지 않는 Promise입니다. 정답은 1입니다'],
  ['invalid "a tree"', '1', '반환값은 a tree입니다. 정답은 1입니다'],
])('puts a call that gives %s into Korean, and keeps its values', (output, answer, expected) => {
  expect(word(checkCall(output, answer), 'ko')).toBe(`f(2) 호출: ${expected}`);
});

it("takes from a solution's process only a short message of the harnesses", () => {
  expect(word(checkCall('invalid {"id":"difference.nothing"}'))).toContain('not a JSON value');
  expect(word(checkCall('invalid {"id":"unusable.a"}'))).toContain('not a JSON value');
  const long = { id: 'unusable.a', values: { type: 'x', extra: Array(10_000).fill('x') } };
  expect(JSON.stringify(checkCall(`invalid ${JSON.stringify(long)}`)).length).toBeLessThan(1000);
});

it('falls back to the stored English where the data is missing or of another version', () => {
  const stored = store('message', DIFFERENCES.nothing());
  expect(stored).toEqual({ message: 'printed nothing', messageData: { id: 'difference.nothing' } });
  expect(word(messageIn(stored), 'ko')).toBe('아무것도 출력하지 않았습니다');
  const nested = { id: 'text', values: { text: [{ id: 'later.one' }] } };
  for (const messageData of [undefined, { id: 'later.one' }, { id: 'difference.mismatch' }, nested]) {
    expect(messageData && isKnown(messageData)).toBeFalsy();
    expect(word(messageIn({ message: 'printed nothing', messageData }), 'ko')).toBe('printed nothing');
  }
  expect(store('message', verbatim('a.c:1: error'))).toEqual({ message: 'a.c:1: error' });
});

it("keeps the judge's own lines in a long compile error", () => {
  const errors = joinParts([BUILD_ERRORS.driverNotBuilt(), 'x'.repeat(200), BUILD_ERRORS.wroteTooMuch()], '\n');
  expect(word(clipMessage(errors, 100), 'ko')).toMatch(/^문제의 드라이버를 .*\nx{40,50}…$/);
});
