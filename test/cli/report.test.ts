import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { viewOf } from '../../judge/cli/output.ts';
import { packageRoot } from '../../judge/files/package.ts';
import { MB } from '../../judge/model/units.ts';
import { aReport, aResult, checkedCase } from '../reporters/fixtures.ts';
import { folderOf, readText } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { READ, sumProblem } from '../support/sum.ts';

const GOOD = aReport([aResult('a.ts')]);
const BAD = aReport([aResult('a.ts', { cases: [checkedCase('1\n', '2\n')] })]);

it('redacts a run everywhere, in Korean, and its report follows the published schema', async () => {
  const crash = `${READ}if (a > 9) throw new Error(String(a));\nconsole.log(a + b);\n`;
  const root = folderOf({ ...sumProblem(), 'solutions/sum/a.ts': crash });
  const args = ['run', '--redact', '--lang', 'ko', '--format', 'json,md,html,junit,csv,github,gradescope'];
  const { stdout, stderr, exitCode } = await judge(root, args);
  const files = readdirSync(join(root, 'reports')).map((name) => readText(root, 'reports', name));
  expect([exitCode, files.length]).toEqual([1, 7]);
  for (const text of [stdout, stderr]) expect(text).toContain('RE 런타임 에러');
  expect([stdout, stderr, ...files].join()).not.toMatch(/7654321|8765432/);
  const schema = z.fromJSONSchema(JSON.parse(readText(packageRoot, 'dist/schemas/report.json')));
  expect(schema.parse(JSON.parse(readText(root, 'reports/report.json')))).toMatchObject({ redacted: true });
});

it('renders beside its input outside a workspace, and never writes over one, even through a link', async () => {
  const root = folderOf({ 'reports/report.json': GOOD, 'b.json': aReport([aResult('b.ts')]) });
  expect(await judge(root, ['report', 'reports/report.json'])).toMatchObject({ exitCode: 0, stderr: '' });
  symlinkSync('reports/report.json', join(root, 'link.json'));
  expect((await judge(root, ['report', 'link.json', 'b.json'])).stderr).toContain('is an input');
  expect(readText(root, 'reports/report.md')).toContain('2 solutions');
  expect(readText(root, 'reports/report.json')).toBe(JSON.stringify(GOOD));
});

it('lists what moved, and fails on a regression that `expect` would let pass', async () => {
  const partial = (score: number) => aReport([{ ...BAD.results[0], expected: ['WA'], score }]);
  const root = folderOf({ 'old.json': partial(70), 'new.json': partial(30) });
  const { stdout, exitCode } = await judge(root, ['report', 'new.json', '--against', 'old.json']);
  expect(exitCode).toBe(1);
  for (const text of [stdout, readText(root, 'reports/changes.md')]) expect(text).toContain('70/100 → 30/100');
});

it("keeps --json pure beside GitHub's annotations, and the summary within its limit", async () => {
  const earlier = 'x'.repeat(MB - 400);
  const root = folderOf({ 'sub/r.json': BAD, 'summary.md': earlier });
  const env = { GITHUB_STEP_SUMMARY: join(root, 'summary.md'), GITHUB_WORKSPACE: root };
  const { stdout, stderr } = await judge(join(root, 'sub'), ['report', 'r.json', '--json', '--format', 'github'], {
    env,
  });
  expect(JSON.parse(stdout)).toEqual(BAD);
  expect(stderr).toMatch(/^::error file=sub\/solutions\/9663\/a\.ts,line=1,/);
  const summary = readText(root, 'summary.md');
  expect(summary.startsWith(`${earlier}\n# Judge report`)).toBe(true);
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(MB);
});

it('refuses a damaged report before it writes anything', async () => {
  const root = folderOf({ 'a.json': GOOD, 'b.json': '{"format": 1' });
  const outcome = await judge(root, ['report', 'a.json', 'b.json']);
  expect(outcome).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringMatching(/^b\.json:/) });
  expect(readdirSync(root)).toEqual(['a.json', 'b.json']);
});

it.each([
  [{ LANG: 'ko_KR.UTF-8' }, 'ko'],
  [{ LC_ALL: '', LC_MESSAGES: 'ko', LANG: 'C' }, 'ko'],
  [{ LC_ALL: 'C', LANG: 'ko_KR.UTF-8' }, 'en'],
  [{ LANG: 'kok_IN' }, 'en'],
])('takes the locale %j for %s, unless --lang is given', (env, lang) => {
  expect([viewOf({}, env).lang, viewOf({ lang: 'en' }, env).lang]).toEqual([lang, 'en']);
});
