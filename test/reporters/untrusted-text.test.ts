import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { plainText } from '../../judge/reporters/plain-text.ts';
import { renderReport } from '../../judge/reporters/render.ts';
import { renderTerminal } from '../../judge/reporters/terminal/report.ts';
import { reportFilledWith } from './fixtures.ts';

const RUNS = { seed: 1799, numRuns: 60 };
const CONTROLS = [...'\0\x07\b\t\r\x1b\x7f\x85\x9b\u00a0\u200b\u2028\u202e\u2066\u3164\ufeff\uffff\ud800'];
const MARKUP = ['::', ':', '##[', '##', '[', '`', '```', '|', '\\', '<b>', '@me', 'www.a.com', '*x*', '</details>'];
const FILLER = ['\n', ' ', ' ', '한글', '😀', 'e\u0301', 'x'.repeat(35), '\x1b[2J'];
const text = fc.string({ unit: fc.constantFrom(...CONTROLS, ...MARKUP, ...FILLER), maxLength: 16, size: 'max' });

function expectInert(printed: string): void {
  expect([...printed].filter((character) => CONTROLS.includes(character))).toEqual([]);
  expect(printed).not.toMatch(/^\s*::|##\[/m);
}

test.each([
  ['a\tb\r\n', 'a\\tb\\r\\n'],
  ['\x1b[2J\x9b', '\\x1b[2J\\x9b'],
  ['1\u00a02\u202e\u{e0041}\ud800', '1\\xa02\\u202e\\u{e0041}\\ud800'],
  ['  ::error::x', '  :\\x3aerror::x'],
  ['a ##[error] ##vso[task]', 'a ##\\x5berror] ##vso\\x5btask]'],
  ['한글 😀 std::cin', '한글 😀 std::cin'],
])('%j is shown as %s', (raw, shown) => {
  expect(plainText(raw)).toBe(shown);
  expect(plainText(shown)).toBe(shown);
});

test('no control character or CI command reaches the terminal, and no line is too wide', () => {
  const property = fc.property(text, text, fc.constantFrom(60, 80, 120), (first, second, columns) => {
    const report = reportFilledWith(first, second);
    const printed = renderTerminal(report, { columns, colour: false });
    expectInert(printed);
    expect(printed.split('\n').filter((line) => stringWidth(line) > columns)).toEqual([]);
    const coloured = stripVTControlCharacters(renderTerminal(report, { columns, colour: true }));
    expect(coloured.replace(/ +$/gm, '')).toBe(printed.replace(/ +$/gm, ''));
  });
  fc.assert(property, RUNS);
});

test("in Markdown, users' text stays inside code", () => {
  const property = fc.property(text, text, (first, second) => {
    const markdown = renderReport(reportFilledWith(first, second), 'md');
    expectInert(markdown);
    const unfenced = markdown.replace(/^(`{3,})text\n.*?\n\1`*$/gms, '');
    const rows = unfenced.split('\n').filter((line) => line.startsWith('|'));
    expect(new Set(rows.map((row) => row.split(/(?<!\\)\|/).length))).toEqual(new Set([10]));
    const prose = unfenced
      .replace(/^<details>\n<summary>\S+ <code>[^<]*<\/code> <code>[^<]*<\/code><\/summary>\s+<\/details>$/gm, '')
      .replace(/\]\(https:\/\/example\.com\/[^\s()]*\)$/gm, '')
      .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
    expect(prose).not.toMatch(/[`<@]|www\.|\*x\*/);
  });
  fc.assert(property, RUNS);
});

test('JSON is safe to print, and parses back to the same report', () => {
  const property = fc.property(text, (filling) => {
    const report = reportFilledWith(filling);
    const json = renderReport(report, 'json');
    expectInert(json);
    expect(JSON.parse(json)).toEqual(report);
  });
  fc.assert(property, RUNS);
});
