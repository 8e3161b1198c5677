import { describe, expect, it } from 'vitest';
import { redactReport } from '../../../judge/model/report/redact.ts';
import { renderFeedback } from '../../../judge/reporters/html/feedback/page.ts';
import { renderReport } from '../../../judge/reporters/render.ts';
import { useBrowser } from '../../support/browser.ts';
import { needs } from '../../support/requirements.ts';
import { aCase, aReport, aResult, checkedCase } from '../fixtures.ts';
import { aStudent } from './fixtures.ts';

const openPage = useBrowser();
const SOURCE = Array.from({ length: 80 }, (_, index) => `step${index + 1};`).join('\n');
const sources = [{ path: 'main.ts', text: SOURCE, cut: false }];
const groups = [
  { name: 'small', score: 40, maxScore: 40 },
  { name: 'large', score: 0, maxScore: 60 },
];
const sample = aCase({ name: 'example', group: 'small', sample: true });
const HIDDEN = aResult('main.ts', {
  score: 40,
  groups,
  sources,
  cases: [
    sample,
    aCase({ name: 'passedName', group: 'large', hint: 'passedHint' }),
    checkedCase('1\n', 'secretAnswer\n', { name: 'failedName', group: 'large', hint: 'Is <n> odd?' }),
    aCase({ name: 'skippedName', group: 'large', verdict: 'SKIP' }),
  ],
});
const crash = { verdict: 'RE', message: 'TypeError: boom', location: { file: 'main.ts', line: 43 } };
const CRASH = aResult('main.ts', { sources, cases: [{ ...sample, ...crash, input: { text: '1', cut: false } }] });

function pageOf(result, view = {}) {
  const marks = [{ problem: '9663', state: 'found', rawScore: result.score, score: result.score, maxScore: 100 }];
  const student = aStudent('s', { status: 'graded', total: result.score, maxTotal: 100, marks });
  return renderFeedback(student, [result], [], view);
}
const gradescopeOf = (result, view = {}) => renderReport(aReport([result]), 'gradescope', view);

describe.each([
  ['the page', pageOf],
  ['the Gradescope file', gradescopeOf],
])('%s', (_, render) => {
  it('numbers hidden cases, and shows only the hints of failures', () => {
    const text = render(HIDDEN);
    expect(text).toContain('Hidden case 3');
    expect(text).toMatch(/Is (<n>|&lt;n&gt;) odd\?/);
    expect(text).not.toMatch(/(passed|failed|skipped)Name|passedHint|secretAnswer/);
  });

  it('reveals only the hidden cases that failed', () => {
    const text = render(HIDDEN, { reveal: true });
    for (const shown of ['failedName', 'secretAnswer', 'Hidden case 2']) expect(text).toContain(shown);
    expect(text).not.toMatch(/(passed|skipped)Name|passedHint/);
  });

  it('reveals not even a name from a redacted report', () => {
    const [redacted] = redactReport(aReport([HIDDEN])).results;
    expect(render(redacted, { reveal: true })).not.toMatch(/failedName|secretAnswer/);
  });
});

it('says what went wrong, and that one failure lost a group', () => {
  const page = pageOf(HIDDEN);
  expect(page).toContain(
    'You pass the sample, and fail at least 1 hidden case of the group large: your solution gives',
  );
  expect(page).toContain('one failure loses the whole group large.');
  expect(page).not.toContain('<script');
  const partly = { ...HIDDEN, groups: [groups[0], { ...groups[1], score: 20 }] };
  expect(pageOf(partly)).not.toMatch(/one failure/i);
});

it('shows an accepted source, with no advice', () => {
  const page = pageOf(aResult('main.ts', { sources }));
  for (const text of ['You pass all 3 cases.', 'step80']) expect(page).toContain(text);
  expect(page).not.toContain('what to try');
});

it('leaves no English sentence on a Korean page', () => {
  const page = pageOf(HIDDEN, { lang: 'ko' });
  expect(page).toContain('<html lang="ko">');
  const text = page.replace(/<style>.*?<\/style>|<[^>]*>|Is .* odd/gs, '|');
  expect(text).not.toMatch(/[a-z]{2} [a-z]{2}/i);
});

describe.runIf(needs('chromium'))('in a browser', () => {
  it("has the cause on a phone's first screen, and prints the failing line", async () => {
    const { page, troubles } = await openPage(pageOf(CRASH), { viewport: { width: 390, height: 660 } });
    expect((await page.getByText('TypeError: boom').first().boundingBox()).y).toBeLessThan(300);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    await page.emulateMedia({ media: 'print' });
    expect(await page.locator('[aria-current]').innerText()).toBe('step43;');
    expect(await page.locator('[aria-current]').isVisible()).toBe(true);
    expect(troubles).toEqual([]);
  });
});

it("does not print the download's file name, which may hold a teammate's id", () => {
  expect(pageOf({ ...HIDDEN, solution: 'mate_5504_9004_main.ts' })).not.toContain('5504');
});

it("explains the groups' points where the assignment scales them", () => {
  expect(pageOf({ ...HIDDEN, maxScore: 10 })).toContain('own 10. In this assignment, the problem is worth 100.');
  expect(pageOf(HIDDEN)).not.toContain('is worth');
});
