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
  ['windows-1250', false, 'Dobrá práce, děkuji'],
  ['windows-1253', false, 'Πολύ καλά'],
  ['utf8', false, ''],
  ['utf8', false, 'a stray \0 is no sign of UTF-16'],
] as const)('reads %s (BOM: %s): %j', (encoding, addBOM, text) => {
  expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
});

test.each([
  ['gbk', '变量名要清楚|很好|张伟|迟交|李明|刘洋'],
  ['shift_jis', '変数名を工夫しましょう|良い|山田太郎|再提出'],
  ['big5', '變數名稱要清楚|請加上註解'],
  ['windows-1251', 'Замечательная|Хорошо|Петров'],
  ['cp949', '잘했어요|홍길동|학번|최댓값|답|합|ㅋㅋ|끝|힙|몫|박훈|김솔|홍민준|황영희|탐색|평년|끝남|똠방각'],
  ['windows-1252', 'Très bien|José|Müller|Muñoz|It’s good|good – ok|Søren|90°|élève|Größe prüfen|Zoë|£5'],
])('reads one short comment in %s among ASCII', (encoding, comments) => {
  for (const comment of comments.split('|')) {
    const sheet = `id,style,comment\r\n${'ann,9,Well done\r\n'.repeat(500)}bo,7,${comment}\r\n`;
    expect(decodeText(iconv.encode(sheet, encoding)).slice(-40)).toBe(sheet.slice(-40));
  }
});
