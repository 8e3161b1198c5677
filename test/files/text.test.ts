import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from '../../judge/files/text.ts';

const KOREAN = 'title: 비숍과 똠방각하\r\ntime: 2 초\n';

test.each([
  ['utf8', false, KOREAN],
  ['utf8', true, KOREAN],
  ['utf16le', true, KOREAN],
  ['utf16be', true, KOREAN],
  ['utf16le', false, KOREAN],
  ['utf16be', false, KOREAN],
  ['cp949', false, KOREAN],
  ['windows-1252', false, 'café “quoted” ×3'],
  ['windows-1252', false, 'Émile and Ångstrom'],
  ['utf8', false, ''],
  ['utf8', false, 'a stray \0 is no sign of UTF-16'],
] as const)('reads %s (BOM: %s): %j', (encoding, addBOM, text) => {
  expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
});
