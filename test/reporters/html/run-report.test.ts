import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { recordCheck } from '../../../judge/model/commands/check.ts';
import { redactReport } from '../../../judge/model/report/redact.ts';
import { renderHtml } from '../../../judge/reporters/html/page.ts';
import { useBrowser } from '../../support/browser.ts';
import { folderOf, readText, writeFiles } from '../../support/folder.ts';
import { judge, reportOf } from '../../support/judge.ts';
import { needs } from '../../support/requirements.ts';
import { READ, RIGHT, sumProblem } from '../../support/sum.ts';
import { aReport, aResult, someCases } from '../fixtures.ts';
import { everyVerdict } from './reports.ts';

const DOT = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const pngOf = (padding: number) => Buffer.concat([Buffer.from(DOT, 'base64'), Buffer.alloc(padding)]);
const workspaceOf = (name: string, text: string, files = {}) =>
  folderOf({ ...sumProblem({ statement: name }), [`problems/${name}`]: text, 'solutions/sum/a.ts': RIGHT, ...files });

it('holds the images that a statement shows, within a bound', async () => {
  const large = Object.fromEntries([1, 2, 3].map((n) => [`problems/${n}.png`, pngOf(3_000_000)]));
  const text =
    '<!-- ![](hidden.png) -->\n\n![](../outside.png) ![](../testcases/sum.yaml) ![](1.png) ![](1.png) ![](2.png) ![](3.png)';
  const root = workspaceOf('s.md', text, { ...large, 'problems/hidden.png': pngOf(0), 'outside.png': pngOf(0) });
  const { problems } = await reportOf(root, ['run', '--format', 'none']);
  expect(problems[0].statement.images.map(({ address }) => address)).toEqual(['1.png', '2.png']);
});

it('does not warn of an image with no address', async () => {
  const { stdout, stderr, exitCode } = await judge(workspaceOf('s.html', '<p>Add.<img src=""></p>'), [
    'handout',
    'sum',
    '--out',
    'h',
  ]);
  expect([exitCode, `${stdout}${stderr}`.includes('left out')]).toEqual([0, false]);
});

it("keeps a hidden test's name out of a redacted check", () => {
  const resultOf = (verdict: string) =>
    aResult('a.ts', { cases: someCases(2, { 1: { name: 'adds 7654321', alias: '#2', sample: false, verdict } }) });
  const checked = [{ result: resultOf('WA'), before: resultOf('AC') }];
  const check = recordCheck({ checked, changedAnswers: [], unchanged: 0, removedSolutions: [], removedCases: [] });
  const redacted = redactReport(aReport([resultOf('WA')], { check }));
  expect(JSON.stringify(redacted)).not.toContain('7654321');
  expect(renderHtml(redacted, {})).toContain('case #2: AC → WA');
});

describe.runIf(needs('chromium'))('in a browser', () => {
  const openPage = useBrowser();

  it("shows a statement's images, and a passed sample's data but no hidden case's", async () => {
    const inline = `<img src="data:image/png;base64,${pngOf(90_000).toString('base64')}">`;
    const text = `<img src="a dot.png">${inline}<img src=""><img src="gone.png"><table><tr><td>10<sup>9</sup></td></tr></table>`;
    const root = workspaceOf('s.html', text, { 'problems/a dot.png': pngOf(0) });
    await judge(root, ['run', '--redact', '--out', 'out']);
    expect(readText(root, 'out/report.json') + readText(root, 'out/report.html')).not.toContain('7654321');
    const { page, troubles } = await openPage(readText(root, 'out/report.html'));
    await page.click('.statement-fold summary');
    await expect.poll(() => page.$$eval('.statement img', (all) => all.map((one) => one.naturalWidth))).toEqual([1, 1]);
    expect(await page.textContent('.statement td sup')).toBe('9');
    expect(await page.locator('.missing-image').count()).toBe(1);
    expect(await page.isVisible('.images-missing')).toBe(true);
    await page.click('td.run');
    expect(await page.innerText('#evidence')).toMatch(/Input\s+1 2\s+Expected\s+3/);
    expect(troubles).toEqual([]);
  });

  it('says what a check found, also from its JSON, and links to the case', async () => {
    const root = folderOf({ ...sumProblem(), 'solutions/sum/a.ts': RIGHT });
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: root });
    git('init', '-q');
    git('add', '.');
    git('commit', '-qm', 'Add');
    writeFiles(root, { 'solutions/sum/a.ts': `${READ}console.log(Math.abs(a + b));\n` });
    const { stdout } = await judge(root, ['check', '--base', 'HEAD', '--out', 'out']);
    const { page } = await openPage(readText(root, 'out/report.html'));
    expect(stdout).toContain((await page.innerText('h1')).replace(/^✗\s*/, ''));
    expect(await page.innerText('.findings')).toMatch(/worse[\s\S]*case negative: AC → WA/);
    await page.click('.findings a');
    expect(await page.innerText('.outcome h3')).toContain('negative');
    await judge(root, ['report', 'out/report.json', '--lang', 'ko', '--out', 'ko']);
    expect(readText(root, 'ko/report.html')).toContain('나빠짐');
  });

  it('opens a case from a link that names no solution, and finds a title', async () => {
    const { page } = await openPage(renderHtml(everyVerdict(), {}));
    await page.evaluate('location.hash = "verdict=RE&problem=9663&case=n2"');
    expect(await page.innerText('dialog h2')).toBe('crash.ts');
    await page.evaluate('location.hash = "problem=9663&case=n2"');
    await expect.poll(() => page.innerText('dialog h2')).toBe('wrong.ts');
    await page.evaluate('location.hash = "verdict=TLE&problem=9663&case=renamed"');
    await expect.poll(() => page.innerText('dialog h2')).toBe('slow.ts');
    await page.evaluate('location.hash = "search="');
    await expect.poll(() => page.isVisible('dialog')).toBe(false);
    await page.fill('#search', 'n-queen crash');
    expect(await page.locator('tbody tr:not([hidden]) th').allTextContents()).toEqual(['crash.ts']);
  });

  it("lets the reader choose the chart's solutions, and open its points", async () => {
    const pageOf = (count: number) =>
      renderHtml(aReport(Array.from({ length: count }, (_, n) => aResult(`s${n}.ts`, { cases: someCases(3) }))), {});
    const { page, load, troubles } = await openPage(pageOf(3));
    const faded = () => page.locator('.series.faded').count();
    await page.click('.legend button >> nth=1');
    expect(await faded()).toBe(2);
    await page.keyboard.press('Enter');
    expect(await faded()).toBe(0);
    await page.click('.series >> nth=2 >> [data-column="1"]');
    expect(await page.innerText('#evidence')).toMatch(/s2\.ts[\s\S]*Case n2/);
    await load(pageOf(12));
    for (const label of ['s3.ts', 's7.ts']) await page.selectOption('figure select', { label });
    await expect.poll(() => page.locator('.legend button').allInnerTexts()).toEqual(['s3.ts', 's7.ts']);
    expect(troubles).toEqual([]);
  });
});
