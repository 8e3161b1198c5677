import { describe, expect, it } from 'vitest';
import { findMistakes } from '../../../judge/model/class/mistakes.ts';
import { redactReport } from '../../../judge/model/report/redact.ts';
import { renderHtml } from '../../../judge/reporters/html/page.ts';
import { useBrowser } from '../../support/browser.ts';
import { needs } from '../../support/requirements.ts';
import { aClass } from './fixtures.ts';

const openPage = useBrowser();
const report = aClass();
Object.assign(report.students[0], { name: 'Łukasz Đặng', otherIds: ['lk7@school.example'] });
report.students[1].name = 'Wolfeschlegelstein'.repeat(15);
const resultOf = (id) => report.results.find(({ student, problem }) => student === id && problem === '1799');
resultOf('0003').cases[0].verdict = 'MLE';
for (const id of ['0004', '0005']) {
  Object.assign(resultOf(id), { verdict: 'CE', cases: [], message: `a.c:1:5: error: 'x${id}' undeclared` });
}
report.mistakes = findMistakes(report.results);
const side = (student) => ({ student, solution: 'a.ts', listing: 0 });
report.similarity = {
  pairs: ['0002', '0003'].map((id) => ({
    problem: '1799',
    similarity: 1,
    left: side('0001'),
    right: side(id),
    passages: [],
  })),
  copies: [{ problem: '1799', students: ['0001', '0003', '0009'], exact: true }],
  listings: [{ text: 'x', cut: false }],
  notes: [],
};

it("leaves a student's other ids out of a redacted report", () => {
  expect(JSON.stringify(redactReport(report))).not.toContain('lk7@');
});

describe.runIf(needs('chromium'))("a class's page", () => {
  it('finds a student by another id, a plain name, and any verdict', async () => {
    const { page } = await openPage(renderHtml(report, {}));
    const shown = () => page.locator('#students tbody tr:not([hidden]) th').allTextContents();
    for (const typed of ['LK7@school.example', 'lk7', 'lukasz dang']) {
      await page.fill('#search', typed);
      expect(await shown()).toEqual(['0001']);
      expect(await page.locator('#problem-0 tbody tr:visible').count()).toBe(1);
    }
    await page.fill('#search', '');
    await page.selectOption('#verdict', 'MLE');
    expect(await shown()).toEqual(['0003']);
  });

  it('names the students of a mistake and the identical ones of a cluster, within the screen', async () => {
    const { page } = await openPage(renderHtml(report, {}), { viewport: { width: 1100, height: 700 } });
    const mistake = page.locator('.mistake', { hasText: 'same compile error' });
    expect(await mistake.locator('.members').innerText()).toMatch(/0004 Student 0004.*0005 Student 0005/);
    await mistake.locator('summary').click();
    await mistake.locator('.student-evidence', { hasText: 'x0004' }).waitFor();
    expect(await page.textContent('.cluster .members')).toMatch(/^identical 0001 .*, 0003 .*, 0009 /);
    for (const selector of ['html', '#students .scroller']) {
      expect(await page.$eval(selector, (box) => box.scrollWidth - box.clientWidth)).toBe(0);
    }
  });
});
