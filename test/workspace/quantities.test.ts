import { expect, test } from 'vitest';
import { MB } from '../../judge/model/units.ts';
import { MEMORY, readLimitNotes, readQuantity, readScaling, TIME } from '../../judge/workspace/yaml/quantities.ts';

test.each([
  ['2', 2000],
  ['2 초', 2000],
  ['1 초 (추가 시간 없음)', 1000],
  ['2 Seconds', 2000],
  ['1500ms', 1500],
  ['1.5 s', 1500],
  ['1.000 sec.', 1000],
  ['２\u00a0ｓ', 2000],
  ['1,5 s', 1500],
  ['0,250 s', 250],
  ['1,000 ms', 1000],
  ['90s', 90_000],
])('the time %s is %d ms', (text, value) => {
  expect(readQuantity(text, TIME)).toEqual({ value });
});

test.each([
  ['128', 128],
  ['128 MB', 128],
  ['256 megabytes', 256],
  ['1 GiB', 1024],
  ['262144 KB', 256],
  ['65536K', 64],
  ['1,024 MB', 1024],
  ['1 024 MB', 1024],
])('the memory %s is %d MB', (text, megabytes) => {
  expect(readQuantity(text, MEMORY)).toEqual({ value: megabytes * MB });
});

test.each([
  ['2000', /2000ms/, TIME],
  ['1,500 s', /thousands or decimals/, TIME],
  ['1.500 ms', /thousands or decimals/, TIME],
  ['50 (ms)', /cannot read/, TIME],
  ['1 2 s', /cannot read/, TIME],
  ['-1s', /cannot read/, TIME],
  ['128MB', /cannot read/, TIME],
  ['0s', /outside the range/, TIME],
  ['65536', /65536KB/, MEMORY],
  ['128 KB', /outside the range/, MEMORY],
  ['128 GB', /outside the range/, MEMORY],
])('%s is refused with %s', (text, cause, measure) => {
  expect(readQuantity(text, measure)).toEqual({ error: expect.stringMatching(cause) });
});

test.each([
  ['x3 + 2s', { value: { factor: 3, extra: 2000 } }],
  ['×1.5+2 초', { value: { factor: 1.5, extra: 2000 } }],
  ['×3', { value: { factor: 3, extra: 0 } }],
  ['+2s', { value: { factor: 1, extra: 2000 } }],
  ['3', { error: expect.stringContaining('x2 + 2s') }],
  ['x0', { error: expect.stringContaining('x2 + 2s') }],
])('the allowance %s', (text, reading) => {
  expect(readScaling(text, TIME)).toEqual(reading);
});

test.each([
  ['1 초 (추가 시간 없음)', ['noExtraTime']],
  ['1 초 (언어별 추가시간 없음) (하단 참고)', ['noExtraTime']],
  ['1 초 （추가\u00a0시간 없음）'.normalize('NFD'), ['noExtraTime']],
  ['1 초 (추가 시간 및 메모리 없음)', ['noExtraTime', 'noExtraMemory']],
  ['128 MB (추가 메모리 없음)', ['noExtraMemory']],
  ['2 seconds (No Extra Time)', ['noExtraTime']],
  ['2s (no time bonus)', ['noExtraTime']],
  ['2s (no extra time or memory)', ['noExtraTime', 'noExtraMemory']],
  ['64MB (no additional memory)', ['noExtraMemory']],
  ['1 초 (하단 참고)', []],
  ['1 초 (추가 시간 있음)', []],
  ['2s (extra time for Java)', []],
])('the note in %s says %j', (text, marks) => {
  expect(Object.keys(readLimitNotes(text))).toEqual(marks);
});
