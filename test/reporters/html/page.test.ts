import fc from 'fast-check';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { redactReport } from '../../../judge/model/report/redact.ts';
import { renderHtml } from '../../../judge/reporters/html/page.ts';
import { plainText } from '../../../judge/reporters/shared/plain-text.ts';
import { useBrowser } from '../../support/browser.ts';
import { needs } from '../../support/requirements.ts';
import { aReport, aResult, reportFilledWith, someCases } from '../fixtures.ts';
import { everyVerdict, KOREAN_NAME, wholeClass } from './reports.ts';

const mixed = renderHtml(everyVerdict(), {});
const MASK = 'getComputedStyle(document.querySelector(".scroller")).maskImage';
const names = (page: Page) => page.locator('tbody tr:not([hidden]) th').allTextContents();
const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
// This skips the wait for the element to stop moving, which takes several frames each time.
const click = (page: Page, selector: string) => page.dispatchEvent(selector, 'click');

it('holds each input and source of a whole class once, as text', () => {
  const page = renderHtml(wholeClass(), {});
  expect(page.split('input-of-case-17')).toHaveLength(2);
  expect(page.split('by 1799-20260002/')).toHaveLength(2);
  expect(page.length).toBeLessThan(4_000_000);
});

it('links to a problem only at a web address', () => {
  const problems = [{ id: '9663', title: 'N-Queen', url: 'javascript:alert(1)' }];
  expect(renderHtml(aReport([aResult('a.ts')], { problems }), {})).not.toContain('alert(1)');
  expect(mixed).toContain('href="https://example.com/9663"');
});

it('sets the names of cases upright only where they lack room', () => {
  const pageOf = (count: number) =>
    renderHtml(aReport([aResult('a.ts', { cases: someCases(count, { 0: { name: 'sample' } }) })]), {});
  expect([3, 30].map((count) => pageOf(count).includes('class="grid upright'))).toEqual([false, true]);
});

it('counts accepted and failed solutions, and says why a failure is green', () => {
  expect(mixed).toContain('<b>1 accepted, 7 failed.</b> Green means as expected: 1 solution is meant to fail');
});

it('gives one label to solutions that pass the chosen cases', () => {
  const chosen = { cases: someCases(1), finished: false, score: null };
  const results = [aResult('a.ts', chosen), aResult('b.ts', { ...chosen, expected: ['TLE'] })];
  const page = renderHtml(aReport(results, { complete: false, chosenCases: ['n1'] }), {});
  expect(page.match(/badge expected[^/]*\/span> <small>chosen cases only/g)).toHaveLength(2);
  expect(page.match(/<p class="note error">[^<]*/g)).toEqual([expect.stringContaining('Only the chosen cases (n1)')]);
});

it('says that a JE is not a zero', () => {
  expect(mixed).toContain('no score, not a zero');
});

for (const browser of ['chromium', 'firefox-esr'] as const)
  describe.runIf(needs(browser))(`in ${browser}`, () => {
    const openPage = useBrowser(browser);
    // Playwright cannot turn off Firefox's scripts or emulate its printing, and Firefox has no scroll timelines.
    const isChromium = browser === 'chromium';

    it('sorts and filters, and makes no network request', async () => {
      const { page, troubles } = await openPage(mixed);
      await page.click('.fact:text-is("Time")');
      expect(await page.evaluate(MASK)).toBe('none');
      expect((await names(page)).slice(0, 2)).toEqual(['right.ts', 'slow.ts']);
      await click(page, '.fact:text-is("Time")');
      expect((await names(page)).slice(0, 2)).toEqual(['slow.ts', 'right.ts']);
      await click(page, '.fact:text-is("Verdict")');
      expect((await names(page))[0]).toBe('unlucky.ts');
      await click(page, '.case[title=n6]');
      expect((await names(page)).slice(-2)).toEqual(['right.ts', 'broken.ts']);

      await page.fill('#search', '긴이름 PYTHON');
      expect(await names(page)).toEqual([KOREAN_NAME]);
      expect(await page.locator('.series').count()).toBe(1);
      await page.fill('#search', '');
      await page.selectOption('#verdict', 'TLE');
      expect(await names(page)).toEqual(['slow.ts']);
      await click(page, '#surprises');
      expect(await page.isVisible('.no-match')).toBe(true);
      expect(await page.textContent('output')).toBe('0 of 9 solutions');
      expect(await page.getAttribute('meta[http-equiv^=Content]', 'content')).toMatch(/^default-src 'none';/);
      expect(troubles).toEqual([]);
    });

    it('explains a failure, by keyboard alone, and on paper', async () => {
      const { page, troubles } = await openPage(mixed);
      const press = async (keys: string) => {
        for (const key of keys.split(' ')) await page.keyboard.press(key);
      };
      await press('/ Tab Tab Tab Tab Tab ArrowDown ArrowDown Enter');
      expect(await page.textContent('dialog h3')).toBe('Case n2: WA Wrong answer');
      expect(await texts(page, 'dialog mark')).toEqual(['4↵', '5\\t ↵']);
      expect(await texts(page, 'dialog mark .spaces')).toEqual([' ']);
      await press('Shift+Tab Enter');
      expect(await page.textContent('dialog h3')).toBe('Case n3: SKIP Skipped');

      await press('Escape ArrowDown ArrowDown End ArrowLeft ArrowLeft ArrowLeft ArrowLeft Space');
      expect(await texts(page, 'dialog [aria-current]')).toEqual(['board[size].push(1);']);
      expect(await texts(page, 'dialog code')).toEqual(expect.arrayContaining(['8', 'TypeError: no such row']));
      await press('Escape PageDown Home Enter');
      expect(await texts(page, 'dialog code')).toEqual(['broken.ts:1: expected ";"']);

      await page.evaluate('dispatchEvent(new Event("beforeprint"))');
      expect(await texts(page, '#printed h2')).toHaveLength(7);
      expect(troubles).toEqual([]);
      if (!isChromium) return;
      await page.emulateMedia({ media: 'print' });
      expect(await page.evaluate('getComputedStyle(document.querySelector("#printed .details")).breakInside')).toBe(
        'avoid',
      );
    });

    it.runIf(isChromium)('shows summary, verdicts, figures and chart without scripts', async () => {
      const { page } = await openPage(renderHtml(everyVerdict(), { lang: 'ko' }), { javaScriptEnabled: false });
      const figure = () => page.evaluate('getComputedStyle(document.querySelector("td.run"), "::after").content');
      expect(await page.innerText('h1')).toContain('풀이 9개: 채점 오류 1개, 예상과 다름 6개, 예상대로 2개');
      expect(await page.innerText('tbody tr:nth-child(3)')).toMatch(/slow\.ts\s+✓ TLE 시간 초과 예상대로\s+30\/100/);
      expect(await page.textContent('.limit')).toBe('제한 10 s');
      expect(await figure()).toMatch(/24 ms.+42.* MB/);
      await page.check('[value=time]', { force: true });
      expect(await figure()).toBe('"24 ms"');
      await page.check('[value=memory]', { force: true });
      expect(await figure()).toMatch(/^"42.* MB"$/);
    });

    it.runIf(isChromium)('fits a phone, and a sheet of paper', async () => {
      const report = everyVerdict();
      report.results.push(aResult('w'.repeat(300), { problem: '1799', cases: someCases(80) }));
      const { page } = await openPage(renderHtml(report, { lang: 'ko' }), { viewport: { width: 320, height: 640 } });
      const overflowOf = (selector: string) =>
        page.$eval(selector, (element) => element.scrollWidth - element.clientWidth);
      expect(await overflowOf('html')).toBe(0);
      await expect.poll(() => page.evaluate(MASK)).toContain('gradient');
      await click(page, 'tbody tr:nth-child(5) th');
      expect(await overflowOf('dialog')).toBe(0);
      await page.setViewportSize({ width: 1000, height: 700 });
      await page.emulateMedia({ media: 'print' });
      expect(await overflowOf('html')).toBe(0);
    });

    it('draws many solutions as a band, with a line for the chosen one', async () => {
      const { page } = await openPage(
        renderHtml(aReport(Array.from({ length: 50 }, (_, index) => aResult(`${index + 1}.ts`))), {}),
      );
      expect(await page.locator('.series').count()).toBe(0);
      await page.locator('tbody th').first().click();
      expect(await page.locator('.band').count()).toBe(2);
      await page.keyboard.press('Escape');
      await page.keyboard.press('End');
      for (let step = 0; step < 5; step++) await page.keyboard.press('PageDown');
      expect(await page.textContent('tr:focus-within th')).toBe('50.ts');
      expect(await page.locator('.series').count()).toBe(1);
    });

    it('names the filter and the open case in the address, and closes the details on Back', async () => {
      const { page, troubles } = await openPage(mixed);
      const hash = () => page.evaluate('location.hash');
      const isOpen = () => page.evaluate('document.querySelector("dialog").open');
      await page.fill('#search', 'o');
      await page.dblclick('tbody th:has-text("wrong.ts")');
      expect(await isOpen()).toBe(true);
      const link = '#search=o&problem=9663&solution=solutions%2F9663%2Fwrong.ts&case=n2';
      expect(await hash()).toBe(link);
      await page.evaluate('history.back()');
      await expect.poll(isOpen).toBe(false);
      expect(await hash()).toBe('#search=o');
      expect(await page.locator('.faded').count()).toBe(0);

      await page.fill('#search', '');
      await page.evaluate(`history.replaceState(null, '', '${link.replace('n2', 'n4')}')`);
      await page.reload();
      expect(await page.textContent('dialog h3')).toContain('n4');
      expect(await page.inputValue('#search')).toBe('o');
      await page.keyboard.press('Escape');
      await expect.poll(hash).toBe('#search=o');
      expect(troubles).toEqual([]);
    });

    it('renders a statement, hides a problem without a match, and splits a wide grid for paper', async () => {
      const statement = { path: 'problems/s.md', text: '# Bishop\n\nPlace **all** $n^2$ <b>pieces</b>.', cut: false };
      const results = [
        aResult('a.ts'),
        aResult('b.ts', { problem: '1799', cases: someCases(33, { 9: { verdict: 'WA' } }) }),
      ];
      const problems = [{ id: '1799', title: 'Bishop', statement }];
      const { page, troubles } = await openPage(renderHtml(aReport(results, { problems }), {}));
      await page.selectOption('#verdict', 'WA');
      expect(await texts(page, '.problem:not([hidden]) > header h2')).toEqual(['1799 Bishop']);
      await page.click('summary');
      expect(await page.textContent('.statement')).toBe('Place all n2 <b>pieces</b>.\n');
      expect(await page.locator('.statement :is(strong, msup)').count()).toBe(2);
      await page.evaluate('dispatchEvent(new Event("beforeprint"))');
      expect(await texts(page, '.printed-grid .name')).toEqual(['b.ts', 'b.ts']);
      expect(await texts(page, '.printed-grid .case')).toEqual(someCases(33).map(({ name }) => name));
      expect(troubles).toEqual([]);
    });

    it('says what a redacted or an empty report lacks', async () => {
      const { page, troubles, load } = await openPage(renderHtml(redactReport(everyVerdict()), {}));
      expect(await page.textContent('.masthead .note')).toMatch(/redacted/i);
      await click(page, 'tbody tr:nth-child(2) th');
      expect(await page.textContent('dialog .note')).toContain("none of this case's data");
      await load(renderHtml(aReport([]), {}));
      expect(await page.textContent('h1')).toContain('No solution was judged');
      expect(troubles).toEqual([]);
    });

    it('keeps any text as text', async () => {
      const { page, troubles, load } = await openPage(mixed);
      const pieces = [
        '</script>',
        '<!--<script>',
        '</title>',
        '<img src=x onerror=f()>',
        '" x="',
        "' x='",
        '&lt;',
        '\0',
      ];
      const hostile = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' })), { maxLength: 8 });
      const survey = `(() => {
      dispatchEvent(new Event('beforeprint'));
      const all = [...document.querySelectorAll('*')];
      return [...new Set(all.flatMap((element) => [element.localName, ...element.getAttributeNames()]))];
    })()`;
      await load(renderHtml(reportFilledWith('a \t\nb'), {}));
      const ours = await page.evaluate<string[]>(survey);
      const property = fc.asyncProperty(hostile, async (parts) => {
        const text = `a${parts.join('')}`;
        await load(renderHtml(reportFilledWith(text), {}));
        expect(ours).toEqual(expect.arrayContaining(await page.evaluate<string[]>(survey)));
        expect(await page.textContent('tbody th')).toBe(plainText(text));
        expect(await page.textContent('#printed h2')).toBe(plainText(text));
        expect(troubles).toEqual([]);
      });
      await fc.assert(property, { seed: 4, numRuns: isChromium ? 8 : 1, examples: [[pieces]] });
    });
  });
