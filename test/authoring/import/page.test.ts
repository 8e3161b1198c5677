import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readPage } from '../../../judge/authoring/import/page/page.ts';
import { folderOf, readText } from '../../support/folder.ts';
import { judge, reportOf } from '../../support/judge.ts';
import { casesOf, problemOf } from './imported.ts';

const boj = (samples: string, title = '구슬 성공다국어') =>
  `문제\n1234번\n제출\n${title}\n \n시간 제한\t메모리 제한\t제출\n0.5 초 (추가 시간 없음)\t64 MB\t9\n문제\na*b*c를 센다.\n출력\n없으면 "Box x has no marble."을 출력한다.\n${samples}`;
const atcoder = (body: string) =>
  `Top\nB - Marbles Editorial  / \nTime Limit: 3 sec / Memory Limit: 1024 MiB\n\n${body}`;
const codeforces = (body: string) =>
  `HOME\nC1. Marbles\ntime limit per test\n1.5 seconds\nmemory limit per test256 megabytes\ninput\nstandard input\noutput\nstandard output\nCount.\nInput\nA line.\nOutput\nA line.\n${body}`;
const samplesOf = (text: string) => readPage(text).samples.map(({ input, answer }) => [input, answer]);
const ONE = '예제 입력 1 \n1 2\n예제 출력 1 \n';

describe('a pasted page', () => {
  it('is read from BOJ, with CRLF, a BOM, NBSP, an empty input and a footer', () => {
    const samples =
      '예제 입력 1  복사\n예제 출력 1  복사\n\u00a0*\n**\n예제 입력 2\n1\n\n2\n예제 출력 2\n3\n힌트\n쉽다.\n출처\n누구';
    const text = `\ufeff${boj(samples)}`.replaceAll('\n', '\r\n');
    expect(samplesOf(text)).toEqual([
      ['', ' *\n**\n'],
      ['1\n\n2\n', '3\n'],
    ]);
    const page = readPage(text);
    expect(page).toMatchObject({
      id: '1234',
      title: '구슬',
      time: '0.5 초 (추가 시간 없음)',
      memory: '64 MB',
      warnings: [],
    });
    expect(page.statement).toMatch(/^## 문제\n\na\\\*b\\\*c.*## 힌트\n\n쉽다.\n$/s);
  });

  it('is read from BOJ in English, with blank lines around every heading', () => {
    const text =
      'M\nTime Limit\tMemory Limit\n1 second\t128 MB\nSample Input 1\n\n1\n\nSample Output 1\n\n2\n\nSource\nX';
    expect(samplesOf(text)).toEqual([['1\n', '2\n']]);
  });

  it.each([
    ['3\n1과 2를 더한다.\n\n4\n', '3\n'],
    ['3\n\nWe add both numbers.\n', '3\n'],
    ['3\nBox 2 has no marble.\n', '3\nBox 2 has no marble.\n'],
    ['3\n\n4\n', '3\n\n4\n'],
    ['3\n1+2=3\n', '3\n1+2=3\n'],
    ['하나 있다.\n둘 있다.\n', '하나 있다.\n둘 있다.\n'],
  ])('ends the answer %j, and warns', (printed, answer) => {
    const { samples, warnings } = readPage(boj(ONE + printed));
    expect(samples[0]?.answer).toBe(answer);
    expect(warnings).toEqual([expect.stringContaining('answer of sample 1')]);
  });

  it('is read from AtCoder once, when it holds both languages', () => {
    const japanese =
      '問題文\n数える。\n入力例 1Copy\nCopy\n1\n出力例 1Copy\nCopy\n2\n二つです。\n\n入力例 2\nCopy\n5\n出力例 2\nCopy\nYes\nNo\n';
    const english =
      'Score : 200 points\nSample Input 1\nCopy\nCopy\n1\nSample Output 1\nCopy\nCopy\n2\nFor \nN=1, he takes two marbles.\n\nSample Input 2\nCopy\nCopy\n5\nSample Output 2\nCopy\nCopy\nYes\nNo\n';
    for (const body of [japanese, english, japanese + english]) {
      expect(samplesOf(atcoder(`${body}Language\nC++\n`))).toEqual([
        ['1\n', '2\n'],
        ['5\n', 'Yes\nNo\n'],
      ]);
    }
    expect(readPage(atcoder(english)).title).toBe('B - Marbles');
  });

  it.each([
    'Examples\nInputCopy\noutput\nOutputCopy\nIt is a word.\nInputCopy\n2\nOutputCopy\n3\nNote\nInput\n',
    'Examples\ninput\nCopy\noutput\noutput\nCopy\nIt is a word.\ninput\nCopy\n2\noutput\nCopy\n3\n\nCodeforces (c) Copyright 2010',
  ])('is read from Codeforces: %j', (body) => {
    expect(samplesOf(codeforces(body))).toEqual([
      ['output\n', 'It is a word.\n'],
      ['2\n', '3\n'],
    ]);
    expect(readPage(codeforces(body))).toMatchObject({ title: 'C1. Marbles', time: '1.5 seconds', warnings: [] });
  });

  it.each([
    [boj(`${ONE}3`, '구슬 스페셜 저지'), 'special judge'],
    [boj(`절대 오차를 허용한다.\n${ONE}3`), 'tolerance'],
    [codeforces('Interaction\nAsk.\nExample\nInput\n1\nOutput\n2'), 'interactive'],
  ])('warns if the site judges in another way (%#)', (text, said) => {
    expect(readPage(text).warnings).toEqual([expect.stringContaining(said)]);
  });

  it.each([
    ['hello', 'not a problem'],
    [boj(''), 'no samples'],
    [boj('예제 입력 1\n1'), 'no output'],
    [boj(`${ONE}3\n예제 입력 3\n1\n예제 출력 3\n1`), 'input of sample 2'],
    [boj(`${ONE}3\n`).repeat(2), '2 problems'],
  ])('is refused if it is not one whole page (%#)', (text, said) => {
    expect(() => readPage(text)).toThrow(said);
  });
});

describe('judge new --paste', () => {
  const input = boj(`${ONE}3\n`);

  it("writes the problem, and a copy of the user's template that finds its library", async () => {
    const root = folderOf({
      'judge.yaml': 'newSolution: template.ts\nlibraries: [lib]\n',
      'lib/three.ts': 'export const three = 3;\n',
      'template.ts': "import { three } from './lib/three';\nconsole.log(three);\n",
    });
    const { stdout, stderr } = await judge(root, ['new', '1234', '--paste', '--memory', '300MB'], { input });
    expect([stdout, stderr]).toEqual([expect.stringMatching(/answer \| 3\n.*judge run 1234$/s), '']);
    expect(problemOf(root, '1234')).toMatchObject({
      url: 'https://www.acmicpc.net/problem/1234',
      limits: { cpuMs: 500, noExtraTime: true, memoryBytes: 300 * 2 ** 20 },
    });
    expect(casesOf(root, '1234')).toMatchObject([{ sample: true, input: '1 2\n', answer: '3\n' }]);
    expect(readText(root, 'solutions/1234/solution.ts')).toContain("'../../lib/three'");
    expect(await reportOf(root, ['run', '--time-scale', '10'])).toMatchObject({ results: [{ verdict: 'AC' }] });
  });

  it('writes no solution beside one that is kept elsewhere', async () => {
    const root = folderOf({ 'judge.yaml': 'solutions: [boj]\n', 'boj/1234.py': 'print(3)\n' });
    expect((await judge(root, ['new', '1234', '--paste'], { input })).exitCode).toBe(0);
    expect(readdirSync(root)).not.toContain('solutions');
  });

  it('writes nothing for too much text', async () => {
    const root = folderOf();
    const refused = await judge(root, ['new', '1234', '--paste'], { input: input + '1\n'.repeat(600_000) });
    expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('larger than') });
    expect(readdirSync(root)).toEqual([]);
  });
});
