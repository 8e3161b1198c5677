import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { findClusters } from '../../../judge/model/class/clusters.ts';
import { findMistakes } from '../../../judge/model/class/mistakes.ts';
import { rankCases } from '../../../judge/model/class/statistics.ts';
import { redactReport } from '../../../judge/model/report/redact.ts';
import { renderHtml } from '../../../judge/reporters/html/page.ts';
import { renderClassMarkdown } from '../../../judge/reporters/markdown/class.ts';
import { renderMarkdown } from '../../../judge/reporters/markdown/report.ts';
import { describeMistakes } from '../../../judge/reporters/shared/class-mistakes.ts';
import { useBrowser } from '../../support/browser.ts';
import { needs } from '../../support/requirements.ts';
import { aResult, checkedCase, someCases } from '../fixtures.ts';
import { aClass } from './fixtures.ts';

const openPage = useBrowser();
const click = (page: Page, selector: string) => page.dispatchEvent(selector, 'click');
const aPair = (left: string, right: string, problem = '9663') => ({
  problem,
  similarity: 0.9,
  left: { student: left, solution: 'a.ts', listing: 0 },
  right: { student: right, solution: 'b.ts', listing: 0 },
  passages: [100, 200].map((line) => ({
    left: [line, line + 3] as [number, number],
    right: [line + 9, line + 12] as [number, number],
  })),
});

/** All twelve print 17 on the last case of 1799. 0003 has a zero, 0002 an override, and 0004 handed in one problem. */
function aTaughtClass() {
  const report = aClass();
  for (const result of report.results) {
    result.sources = [{ path: result.solution, text: `// written by ${result.student}\n`, cut: false }];
    if (result.problem !== '1799' || result.verdict === 'JE') continue;
    result.cases[5] = checkedCase('17\n', '18\n', { name: 'full-10', outputHash: 'same' });
  }
  const [, second, third, fourth] = report.students ?? [];
  third.total = 0;
  Object.assign(second.marks[0], { score: 80, overridden: true });
  fourth.marks[1].state = 'absent';
  const text = Array.from({ length: 300 }, (_, line) => `const line${line + 1} = 1;`).join('\n');
  const pairs = [aPair('0001', '0002'), aPair('0007', '0008'), aPair('0002', '0003')];
  return {
    ...report,
    warnings: ['The archive of 0009 holds two copies.'],
    mistakes: findMistakes(report.results),
    similarity: { pairs, listings: [{ text, cut: false }], notes: ['Left out: 0011.'] },
  };
}

const report = aTaughtClass();

it('says what the students print, unless the report is redacted', () => {
  const sentenceOf = (one, view = {}) => describeMistakes(one, (text) => text, view)[0].sentence.join('');
  expect(sentenceOf(report)).toBe('12 students print 17 on full-10');
  expect(sentenceOf(report, { lang: 'ko' })).toBe('학생 12명이 full-10에서 출력한 값: 17');
  expect(sentenceOf(redactReport(report))).toBe('12 students give the same wrong answer on full-10');
  expect(renderClassMarkdown(report, {}, 60_000)).toContain('12 students print `17` on `full-10`');
  expect(renderHtml(aClass(), {})).not.toContain('id="mistakes"');
});

it('says what the students print in a report that holds only English', () => {
  const stored = JSON.parse(JSON.stringify(report, (key, value) => (key === 'messageData' ? undefined : value)));
  expect(describeMistakes(stored, (text) => text)[0].sentence.join('')).toBe('12 students print 17 on full-10');
});

it('writes the headings and notes of the Markdown report in Korean', () => {
  for (const one of [report, { ...report, students: undefined }]) {
    const lines = renderMarkdown(one, { lang: 'ko' }).split('\n');
    const own = lines.filter((line, at) => /^#+ \D/.test(line) || lines[at + 1]?.startsWith('|---'));
    expect(own.length).toBeGreaterThan(1);
    expect(own.filter((line) => /[a-z]{2}/.test(line.replace(/`.*?`|\[.*\)/g, '')))).toEqual([]);
    expect(lines.join('\n')).not.toMatch(/Warning|Judged at|graded|slowest|expected AC/);
  }
});

it('ranks the cases, and counts those who never reached one', () => {
  const results = [
    aResult('a.ts', { cases: someCases(3, { 1: { verdict: 'WA' }, 2: { verdict: 'SKIP' } }) }),
    aResult('b.ts', { cases: someCases(3, { 2: { verdict: 'TLE' } }) }),
    aResult('c.ts', { cases: someCases(3) }),
    aResult('d.ts', { verdict: 'CE', cases: [] }),
  ];
  expect(rankCases(results).map(({ name, share, unreached }) => [name, share, unreached])).toEqual([
    ['n3', 0.25, 2],
    ['n2', 0.5, 1],
    ['n1', 0.75, 1],
  ]);
});

it('joins pairs into clusters, within one problem', () => {
  const pairs = [aPair('a', 'b'), aPair('c', 'd'), aPair('a', 'e', '1799'), aPair('x', 'y'), aPair('d', 'b')];
  expect(findClusters(pairs).map(({ students }) => students.toSorted().join(''))).toEqual(['abcd', 'ae', 'xy']);
});

describe.runIf(needs('chromium'))('in Chromium', () => {
  const source = renderHtml(report, {});

  it('opens with the figures, and steps through the students of a mistake', async () => {
    const { page, troubles } = await openPage(source);
    expect((await page.locator('#glance button b').allTextContents()).join()).toBe('1,3,1');
    await click(page, '.mistake summary');
    expect(await page.textContent('.student-evidence')).toMatch(/0001.*full-10.*written by 0001/);
    await click(page, '.mistake [data-step="1"]');
    expect(await page.textContent('.example')).toMatch(/2 of 12.*80\/100.*written by 0002/);
    await click(page, '[data-kind=partial]');
    expect(await page.locator('.roster tbody tr:visible th').allTextContents()).toEqual(['0004']);
    expect(await page.textContent('.example')).toMatch(/1 of 1.*written by 0004/);
    await click(page, '[data-student="0004"] th');
    expect(await page.textContent('#evidence')).toContain('written by 0004');
    expect(troubles).toEqual([]);
  });

  it('opens a pair at its first match, and steps through the matches and the filtered pairs', async () => {
    const { page, troubles } = await openPage(source);
    const chosenInView = (pair: number) =>
      page.$$eval(`[data-pair="${pair}"] .listing`, (listings) =>
        listings.map((listing) => {
          const line = listing.querySelector('.chosen');
          const offset = line.offsetTop - listing.scrollTop;
          return offset >= 0 && offset < listing.clientHeight && line.dataset.line + line.dataset.passage;
        }),
      );
    expect(await page.locator('.pairs > details').count()).toBe(2);
    expect(await page.locator('#similar .listing').count()).toBe(0);
    await click(page, '.cluster > summary');
    await click(page, '.pair summary');
    await page.waitForSelector('.chosen');
    expect(await chosenInView(0)).toEqual(['100A', '109A']);
    await click(page, '[data-steps=matches] [data-step="1"]');
    expect(await chosenInView(0)).toEqual(['200B', '209B']);
    await click(page, '[data-steps=pairs] [data-step="1"]');
    expect(await chosenInView(2)).toEqual(['100A', '109A']);
    await page.fill('#search', '0007');
    expect(await page.locator('.pairs summary:visible').allTextContents()).toEqual([expect.stringContaining('0008')]);
    expect(troubles).toEqual([]);
  });

  it('prints one student alone', async () => {
    const { page } = await openPage(source);
    await page.evaluate('for (const fold of document.querySelectorAll("details")) fold.open = true');
    await page.fill('#search', '0002');
    await page.emulateMedia({ media: 'print' });
    await page.evaluate('dispatchEvent(new Event("beforeprint"))');
    const printed = await page.innerText('body');
    expect(new Set(printed.match(/\b00\d\d\b/g))).toEqual(new Set(['0002']));
    expect(printed).toContain('written by 0002');
    expect(printed).not.toMatch(/Common mistakes|Similar pairs|PRIVATE|stray/);
  });
});
