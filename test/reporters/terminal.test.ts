import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import type { Report, Result } from '../../judge/model/report/report.ts';
import { MB } from '../../judge/model/units.ts';
import { renderTerminal } from '../../judge/reporters/terminal/report.ts';
import { good, styleOf } from '../../judge/reporters/terminal/style.ts';
import { aCase, aReport, aResult, checkedCase, someCases } from './fixtures.ts';

function render(results: Result[], changes: Partial<Report> = {}, columns = 100): string {
  return renderTerminal(aReport(results, changes), { columns, colour: false });
}

const slow = aResult('slow.ts', {
  expected: ['TLE'],
  score: 60,
  cases: someCases(6, { 4: { verdict: 'TLE', cpuMs: 10_020 }, 5: { verdict: 'SKIP' } }),
});

test('passes and expected failures take a line each', () => {
  expect(`\n${render([aResult('비트마스크.ts', { cases: someCases(6) }), slow])}`).toMatchInlineSnapshot(`
    "
    9663 N-Queen  10 s, 128 MB
                               time  memory score  6 cases
      ✓ 비트마스크.ts  AC     29 ms   42 MB   100  ·· ·· ··  slowest: n6
      ✓ slow.ts        TLE  10.02 s!  42 MB    60  ·· ·· T-  n5, as expected

      ✓ as expected   · passed   T TLE   - skipped   ! 80%+ of a limit

    ✓ 2 solutions, all as expected
    "
  `);
});

test('an unexpected failure expands', () => {
  const crash = aCase({ verdict: 'RE', message: 'Error: no', stderr: 'oh\n', location: { file: 'c.ts', line: 2 } });
  const results = [
    aResult('a.ts', { cases: [checkedCase('1\n답 93\u200b\n', '1\n답 93\n')] }),
    aResult('b.ts', { cases: [], verdict: 'CE', message: 'b.ts:1: Expected ";"' }),
    aResult('c.ts', { cases: [crash], sources: [{ path: 'c.ts', text: 'f();\r\nthrow e;\r\n', cut: false }] }),
    aResult('d.ts', { expected: ['TLE', 'MLE'] }),
    aResult('e.ts', { cases: [], verdict: 'JE', score: null, message: 'the disk is full' }),
  ];
  expect(`\n${render(results)}`).toMatchInlineSnapshot(`
    "
    9663 N-Queen  10 s, 128 MB
                   time  memory score  3 cases
      ✗ a.ts  WA  24 ms   42 MB     0  W      n1, expected AC
      ✗ b.ts  CE      -       -   100         expected AC
      ✗ c.ts  RE  24 ms   42 MB     0  R      n1, expected AC
      ✗ d.ts  AC  26 ms   42 MB   100  · · ·  slowest: n3, expected TLE or MLE
      ! e.ts  JE      -       -     -         judge error

      ✗ solutions/9663/a.ts  WA on case n1, expected AC
        line 2: expected "93", got "93\\u200b"
        input      │ 8
        output   1 │ 1
        expected 2 │ 답 93↵
        got      2 │ 답 93\\u200b
                   │      ^

      ✗ solutions/9663/b.ts  CE, expected AC
        compiler │ b.ts:1: Expected ";"

      ✗ solutions/9663/c.ts  RE on case n1, expected AC
        Error: no
        stderr     │ oh
        source   1 │   f();
                 2 │ > throw e;

      ✗ solutions/9663/d.ts  AC, expected TLE or MLE
        It passed every case. If that is right, change its entry under "expect" in the spec of problem
        9663.

      ! solutions/9663/e.ts  JE, judge error
        the disk is full

      ✓ as expected   · passed   R RE   W WA

    ! 5 solutions: 1 judge error, 4 unexpected
    "
  `);
});

test.each([80, 120])('long Korean names and 2,000 cases align within %i columns', (columns) => {
  const cases = someCases(2000, { 1500: { verdict: 'WA', name: '아주 긴 이름'.repeat(9) } });
  const results = [aResult(`${'김철수_'.repeat(20)}끝.ts`, { cases, expected: ['WA'] }), aResult('a.ts')];
  const lines = render(results, {}, columns).split('\n');
  expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(columns);
  const [first = '', second = ''] = lines.slice(2);
  expect(first).toMatch(/김철수.*….*끝\.ts .*·W·/);
  expect(stringWidth(first.slice(0, first.indexOf('WA')))).toBe(second.indexOf('AC'));
});

test('it says whatever qualifies the figures', () => {
  const limits = { cpuMs: 32_000, memoryBytes: 288 * MB, outputBytes: MB };
  const results = [
    aResult('a.ts', { cases: [aCase({ cached: true })] }),
    aResult('b.py', { language: 'python', limits }),
  ];
  const machine = { ...aReport([]).machine, approximate: true };
  const text = render(results, { machine, timeScale: 0.7, complete: false, warnings: ['no sandbox'] });
  const phrases = ['python: 32 s, 288 MB', 'n1, cached', '~24 ms', 'approximate', '0.7', 'incomplete', 'no sandbox'];
  for (const phrase of phrases) expect(text).toContain(phrase);
});

test('green means as expected', () => {
  const style = { columns: 100, colour: true };
  expect(renderTerminal(aReport([slow]), style)).toContain(good('TLE', style));
  expect(renderTerminal(aReport([aResult('a.ts', { expected: ['WA'] })]), style)).not.toContain(good('AC', style));
});

test.each([
  [true, {}, { columns: 72, colour: true }],
  [true, { NO_COLOR: '1' }, { columns: 72, colour: false }],
  [true, { TERM: 'dumb' }, { columns: 72, colour: false }],
  [true, { FORCE_COLOR: '0' }, { columns: 72, colour: false }],
  [false, {}, { columns: 100, colour: false }],
  [false, { FORCE_COLOR: '1' }, { columns: 100, colour: true }],
])('the style when isTTY is %s with %j', (isTTY, env, style) => {
  expect(styleOf({ isTTY, columns: 72 } as NodeJS.WriteStream, env)).toEqual(style);
});
