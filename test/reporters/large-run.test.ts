import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { addSmallerFailures } from '../../judge/cli/commands/run/smaller-failures.ts';
import { renderReport } from '../../judge/reporters/render.ts';
import { rerunCommand } from '../../judge/reporters/shared/large-run.ts';
import { renderTerminal } from '../../judge/reporters/terminal/report.ts';
import { aCase, aReport, aResult, checkedCase } from './fixtures.ts';

const PATH = "백준/Gold/9663.\u2005N-Queen's $HOME/a.js";
const ORIGIN = "The cases come from an archive. They are not the site's own.";
const wrong = (name, text, inputBytes) => checkedCase('1\n', '2\n', { name, input: { text, cut: false }, inputBytes });
const failed = aResult('', { solution: PATH, cases: [wrong('big', 'LARGE', 900), wrong('tiny', 'SMALL', 5)] });
const ids = Array.from({ length: 400 }, (_, index) => String(1000 + index));
const report = aReport([...ids.map((problem) => aResult('a.ts', { problem })), failed], {
  problems: [...ids, '9663'].map((id) => ({
    id,
    title: `Title ${id}`,
    url: `https://www.acmicpc.net/problem/${id}`,
    origin: ORIGIN,
  })),
});
const terminal = renderTerminal(report, { columns: 100, colour: false });

test.each([
  ['terminal', terminal],
  ['md', renderReport(report, 'md')],
  ['html', renderReport(report, 'html').replace(/<script.*/s, '')],
])('%s shows the smallest failing input, its command, the origin once, and no dead link', (_, text) => {
  expect(text).toContain('SMALL');
  expect(text).not.toContain('LARGE');
  expect(text).toContain('--case tiny');
  expect(text.split('come from an archive')).toHaveLength(2);
  expect(text).not.toContain('acmicpc.net');
});

test('what passed takes little room, and the failure is where the reader looks', () => {
  expect(terminal.split('\n').length).toBeLessThan(20);
  expect(terminal.indexOf('400 solutions as expected')).toBeLessThan(terminal.indexOf('SMALL'));
  for (const text of [renderReport(report, 'md'), renderReport(report, 'html')])
    expect(text.indexOf('SMALL')).toBeLessThan(text.indexOf('1399'));
});

test('a shell reads the command as it was meant', () => {
  const command = rerunCommand(failed, { ...report, timeScale: 2 }, 'my work');
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' })
    .trimEnd()
    .split('\n');
  expect(words).toEqual([
    'judge',
    '-C',
    'my work',
    'run',
    PATH,
    '--case',
    'tiny',
    '--time-scale',
    '2',
    '--format',
    'none',
  ]);
});

test('the search among skipped cases adds only the smallest like failure, and keeps the verdict', async () => {
  const later = [wrong('b', '', 300), aCase({ name: 'c', verdict: 'JE' }), wrong('d', '', 7), wrong('e', '', 7)];
  const first = wrong('a', '', 900);
  const result = aResult('a.ts', { cases: [first, ...later.map(({ name }) => aCase({ name, verdict: 'SKIP' }))] });
  const work = { solutions: [{ problem: result.problem, path: result.solution }] };
  const { results } = await addSmallerFailures(aReport([result]), work, async () =>
    aReport([aResult('a.ts', { cases: [first, ...later] })]),
  );
  expect(results[0].cases.map(({ verdict }) => verdict)).toEqual(['WA', 'SKIP', 'SKIP', 'WA', 'SKIP']);
  expect({ ...results[0], cases: [] }).toEqual({ ...result, cases: [] });
});
