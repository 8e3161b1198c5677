import { stripVTControlCharacters } from 'node:util';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { compareReports } from '../../judge/model/report/compare.ts';
import { renderMarkdownChanges } from '../../judge/reporters/markdown/changes.ts';
import { renderReport } from '../../judge/reporters/render.ts';
import { plainText } from '../../judge/reporters/shared/plain-text.ts';
import { shownWord } from '../../judge/reporters/shared/shell.ts';
import { LANGS } from '../../judge/reporters/shared/view.ts';
import { renderChanges } from '../../judge/reporters/terminal/changes.ts';
import { renderTerminal } from '../../judge/reporters/terminal/report.ts';
import { reportFilledWith } from './fixtures.ts';

const RUNS = { seed: 1799, numRuns: 60 };
const CONTROLS = [...'\0\x07\b\t\r\x1b\x7f\x85\x9b\u00a0\u200b\u2028\u202e\u2066\u3164\ufeff\uffff\ud800'];
const MARKUP = ['::', ':', '##[', '##', '[', '`', '```', '|', '\\', '<b>', '@me', 'www.a.com', '*x*', '</details>'];
const SPECIAL = ['=1', '+', '-', '@', '＝', ';', ',', '"', '%0A', '&amp', ']]>', 'true'];
const FILLER = ['\n', ' ', ' ', '한글', '😀', 'e\u0301', 'x'.repeat(35), '\x1b[2J'];
const text = fc.string({
  unit: fc.constantFrom(...CONTROLS, ...MARKUP, ...SPECIAL, ...FILLER),
  maxLength: 16,
  size: 'max',
});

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
  const property = fc.property(
    text,
    text,
    fc.constantFrom(60, 80, 120),
    fc.constantFrom(...LANGS),
    (first, second, columns, lang) => {
      const report = reportFilledWith(first, second);
      const printed = renderTerminal(report, { columns, lang, colour: false });
      expectInert(printed);
      // A failure's path is never cut, so that it can be pasted.
      const isPasted = (line) => report.results.some(({ solution }) => line.slice(4) === shownWord(solution));
      expect(printed.split('\n').filter((line) => stringWidth(line) > columns && !isPasted(line))).toEqual([]);
      const coloured = stripVTControlCharacters(renderTerminal(report, { columns, lang, colour: true }));
      expect(coloured.replace(/ +$/gm, '')).toBe(printed.replace(/ +$/gm, ''));
    },
  );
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

function forHostileReports(check: (report: ReturnType<typeof reportFilledWith>) => void): void {
  fc.assert(
    fc.property(text, text, (first, second) => check(reportFilledWith(first, second))),
    { ...RUNS, numRuns: 30 },
  );
}

test('JUnit has only its own elements and entities', () => {
  forHostileReports((report) => {
    const xml = renderReport(report, 'junit');
    expectInert(xml);
    const rest = xml
      .replace(/<[/?]?(xml|testsuites?|testcase|failure|error|skipped|system-out)( \w+="[^"<]*")*[/?]?>/g, '')
      .replace(/&(amp|lt|gt|quot|apos);/g, '');
    expect(rest).not.toMatch(/[<>&]/);
    expect(xml.match(/<testcase /g)).toHaveLength(4);
  });
});

test('no cell of the CSV is a formula, whichever delimiter Excel takes', () => {
  forHostileReports((report) => {
    const csv = renderReport(report, 'csv');
    const rows: string[][] = parse(csv, { bom: true });
    expect(rows).toHaveLength(5);
    expectInert(rows.flat().join(' '));
    expect([...rows.flat(), ...csv.split(';')].filter((cell) => /^\s*[=+\-@＝]/.test(cell))).toEqual([]);
  });
});

test('each failure is one annotation, with only our properties', () => {
  forHostileReports((report) => {
    const lines = renderReport(report, 'github').split('\n').slice(0, -1);
    expect(lines).toHaveLength(3);
    for (const line of lines) {
      expect(line).toMatch(/^::error file=[^,:]*,line=\d+,title=[^,:]*::/);
      expect(line).not.toMatch(/%(?!25|0A|3A|2C)/);
      expectInert(line.slice(2));
    }
  });
});

test('Gradescope is told that everything is text', () => {
  forHostileReports((report) => {
    const json = renderReport({ ...report, results: report.results.slice(0, 2) }, 'gradescope');
    expectInert(json);
    expect(JSON.parse(json)).toMatchObject({
      output_format: 'text',
      test_output_format: 'text',
      test_name_format: 'text',
    });
  });
});

test('a comparison is inert, in the terminal and in Markdown', () => {
  forHostileReports((report) => {
    const passed = report.results.map((result) => {
      return { ...result, cases: result.cases.map((outcome) => ({ ...outcome, verdict: 'AC' as const })) };
    });
    const comparison = compareReports({ ...report, results: passed }, report);
    const printed = renderChanges(comparison, { columns: 80, colour: false, lang: 'ko' });
    const markdown = renderMarkdownChanges(comparison, {});
    expectInert(printed + markdown);
    expect(printed.split('\n').filter((line) => stringWidth(line) > 80)).toEqual([]);
    expect(markdown.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')).not.toMatch(/[`<@]|www\./);
  });
});
