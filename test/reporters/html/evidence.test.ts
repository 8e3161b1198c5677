import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { details } from '../../../judge/reporters/html/details.ts';
import { renderPage } from '../../../judge/reporters/html/document.ts';
import { highlightLines } from '../../../judge/reporters/html/evidence/highlight.ts';
import { listing } from '../../../judge/reporters/html/evidence/rows.ts';
import { html } from '../../../judge/reporters/html/markup.ts';
import style from '../../../judge/reporters/html/styles/feedback.css?embed';
import { findCompileLocation } from '../../../judge/reporters/shared/compile-error.ts';
import { proseLines } from '../../../judge/reporters/shared/plain-text.ts';
import { caseLines } from '../../../judge/reporters/terminal/failure.ts';
import { blockStyle } from '../../../judge/reporters/terminal/style.ts';
import { useBrowser } from '../../support/browser.ts';
import { needs } from '../../support/requirements.ts';
import { aCase, aResult, checkedCase } from '../fixtures.ts';

const openPage = useBrowser();
const LANGUAGES = ['c', 'cpp', 'java', 'javascript', 'typescript', 'python', 'rust'];
const whole = (text) => ({ text, cut: false });
const textOf = (markup) => markup.source.replace(/<[^>]*>/g, '');
const numbered = (count, lineOf) => Array.from({ length: count }, (_, index) => lineOf(index + 1));

const sources = [{ path: 'a.py', ...whole(numbered(900, (n) => `x${n} = int("${n}")  # step`).join('\n')) }];
const crash = aCase({
  verdict: 'RE',
  message: 'exited with code 1',
  input: whole('8\n'),
  output: whole('so far\n'),
  answer: whole('92\n'),
  hint: 'Try an empty board.',
  location: { file: 'a.py', line: 743 },
});
const crashed = aResult('a.py', { cases: [crash], sources });
const numbers = (wrong) => `${numbered(2000, (n) => (n === wrong ? 1007777 : 1000000 + n)).join(' ')}\n`;
const wrongNumber = checkedCase(numbers(1500), numbers(0), { input: { text: numbers(0).slice(0, 1024), cut: true } });

describe('syntax colours', () => {
  it.each([
    ['a.c', "int c = '\"'; /* if */", 'keyword:int string:&#39;&quot;&#39; comment:/* if */'],
    ['cpp', 'f(R"(a")", 1e-9)', 'function:f string:R&quot;(a&quot;)&quot; number:1e-9'],
    ['Main.java', 'new X // "', 'keyword:new comment:// &quot;'],
    ['javascript', 'x = /`/; `a\nb` // c', 'string:/`/ string:`a string:b` comment:// c'],
    ['a.ts', 'let x1: number', 'keyword:let keyword:number'],
    ['a.py', 'a // 2 # b', 'number:2 comment:# b'],
    ['rust', "fn f<'a>(x: &'a u8)", 'keyword:fn keyword:u8'],
    ['a.unknown', 'if 1', ''],
  ])('are found in %s', (language, source, expected) => {
    const tokens = html`${highlightLines(source, language)}`.source.matchAll(/"syntax-(\w+)">([^<]*)/g);
    expect([...tokens].map(([, kind, text]) => `${kind}:${text}`).join(' ')).toBe(expected);
  });

  it('never change the text or its lines', () => {
    const pieces = [
      '"',
      "'",
      '"""',
      '`',
      '/*',
      '*/',
      '//',
      '#',
      '\\',
      '\n',
      '\r',
      '\t',
      ' ',
      'x::',
      'int::',
      '<b>',
      '1',
      '\x1b',
      '😀',
    ];
    const source = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((parts) => parts.join(''));
    const property = fc.property(source, fc.constantFrom(...LANGUAGES), (text, language) => {
      expect(textOf(listing(highlightLines(text, language)))).toBe(textOf(listing(proseLines(text))));
      expect(highlightLines(text, language)).toHaveLength(proseLines(text).length);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

it('gives a line the class that is asked for', () => {
  const { source } = listing(['a', 'b'], { first: 5, classOf: (line) => (line === 6 ? 'same' : undefined) });
  expect(source.match(/<div data-line[^>]*>/g)).toEqual(['<div data-line="5">', '<div data-line="6" class="same">']);
});

it.each([
  ['a.cpp', 'a.cpp:2:1: warning: unused\na.cpp:7:3: error: no such name'],
  ['a.cpp', 'a.cpp:7:3:   required from here\n/usr/include/data.cpp:90:1: error: no match'],
  ['a.rs', 'warning: unused\n --> a.rs:2:1\nerror[E0425]: no such name\n --> a.rs:7:3'],
  ['a.py', '  File "a.py", line 7\n    x =\nSyntaxError: invalid syntax'],
  ['a.ts', 'a.ts(7,3): error TS2304: no such name'],
  ['src/Main.java', 'Main.java:7: error: no such name'],
])('finds the line of a CE in %s', (path, message) => {
  const result = aResult(path, { verdict: 'CE', message, sources: [{ path, ...whole('') }] });
  expect(findCompileLocation(result)).toEqual({ file: path, line: 7 });
});

it("shows a mark's final score before the judge's", () => {
  const text = textOf(details(crashed, crash, {}, { score: 80, maxScore: 100, overridden: true }));
  expect(text).toContain('80/100 points · set by the teacher · the judge gave 0 of 100');
});

it('blames an earlier failure for a skipped case only where judging finished', () => {
  const skipped = aCase({ name: 'n2', verdict: 'SKIP' });
  const show = (finished, first) =>
    textOf(details(aResult('a.py', { cases: [first, skipped], finished }), skipped, {}));
  expect(show(true, crash)).toContain('An earlier failure');
  expect(show(false, aCase())).toContain('not run, because judging stopped early');
  expect(show(false, crash)).toMatch(/Not runThis case was not run\./);
});

it("shows a function's failure as its call", () => {
  const run = checkedCase('4', '3', { input: whole('add(1, 2)\n'), message: 'add(1, 2) returned 4, expected 3' });
  expect(textOf(details(crashed, run, {}))).toContain('Calladd(1, 2)Expected3Returned4');
  expect(textOf(details(crashed, { ...run, message: 'line 1 differs', outputHash: '4a' }, {}))).toContain(
    'Inputadd(1, 2)',
  );
});

it('has no English label in Korean', () => {
  const run = { ...crash, message: '', hint: '힌트', output: whole(''), location: undefined };
  const text = textOf(details({ ...crashed, language: 'c', sources: [] }, run, { lang: 'ko' }));
  expect(text.match(/[a-z]{4,}/gi)).toBeNull();
});

it('shows the hint, the answer and what had been printed in a terminal, and cuts no number', () => {
  const text = caseLines(crash, sources, blockStyle({})).join('\n');
  expect(text).toMatch(/Hint: Try an empty board\.\n.*\nexpected +│ 92\nprinted +│ so far/);
  const got = caseLines(wrongNumber, [], blockStyle({})).find((line) => line.startsWith('got'));
  expect(got).toMatch(/│ … ?(\d{7} )+1007777 (\d{7} ?)+…$/);
});

describe.runIf(needs('chromium'))('on a phone with no script', () => {
  const PHONE = { viewport: { width: 390, height: 740 }, javaScriptEnabled: false };
  const pageOf = (result, run?) => renderPage({ title: 'Details', body: details(result, run, {}), style });
  const expectInView = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    expect(x + width).toBeLessThanOrEqual(390);
    expect(y + height).toBeLessThanOrEqual(740);
  };

  it('has the line of a crash or a CE in view, and prints only the lines around it', async () => {
    const { page, load, troubles } = await openPage(pageOf(crashed, crash), PHONE);
    await expectInView(page.locator('[aria-current][data-line="743"]'));
    expect(await page.innerText('body')).toMatch(/Try an empty board[\s\S]*Expected\s+92\s+Printed[^\n]*\s+so far/);
    await page.emulateMedia({ media: 'print' });
    expect((await page.innerText('.folded-source')).match(/x\d+/g)).toEqual(numbered(9, (n) => `x${738 + n}`));
    await page.emulateMedia({ media: 'screen' });
    await page.click('summary:text("Lines 748 to 900")');
    expect(await page.isVisible('[data-line="900"]')).toBe(true);

    await load(pageOf(aResult('a.py', { cases: [], verdict: 'CE', message: 'File "a.py", line 612', sources })));
    await expectInView(page.locator('[aria-current][data-line="612"]'));
    expect(troubles).toEqual([]);
  });

  it('has one wrong number among 2,000 in view, among whole numbers', async () => {
    const { page } = await openPage(pageOf(crashed, wrongNumber), PHONE);
    expect(await page.locator('mark').allTextContents()).toEqual(['1001500', '1007777']);
    await expectInView(page.locator('.unexpected mark'));
    expect(await page.textContent('.difference .unexpected code')).toMatch(/^… ?(\d{7} ){2,3}1007777( \d{7})+ ?…$/);
  });
});
