import { spawnSync } from 'node:child_process';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { packageRoot } from '../../../judge/files/package.ts';
import { observeNodes } from '../../../judge/handout/check/built-ins.ts';
import { sampleCheckSection } from '../../../judge/handout/check/section.ts';
import { languagesOf } from '../../../judge/languages/registry.ts';
import { renderPage } from '../../../judge/reporters/html/document.ts';
import { loadProblems, openWorkspace } from '../../../judge/workspace/workspace.ts';
import { useBrowser } from '../../support/browser.ts';
import { lastingFolderOf, readText } from '../../support/folder.ts';
import { reportOf } from '../../support/judge.ts';
import { needs } from '../../support/requirements.ts';
import { STACKS } from '../../support/stacks.ts';
import { AGREED, GIVEN, OTHER_PROBLEMS, REFUSED } from './programs.ts';

const EXAMPLES = join(packageRoot, 'examples/problems');
const problems = new Map();
const nodes = await observeNodes({ languages: {} }, expect.unreachable);
/** What `judge run` says of each solution that the page can run. */
const judged = [];

function problemIn(root, id) {
  const workspace = openWorkspace(root);
  return loadProblems(workspace, [id], languagesOf(workspace.settings))[0];
}

const samplesOf = (problem) => problem.cases.filter(({ sample }) => sample);

function pageOf(problem, lang = 'en') {
  const { markup, script, style, policy } = sampleCheckSection(problem, samplesOf(problem), nodes, { lang });
  return renderPage({ title: problem.id, lang, body: markup, script, style, policy: [policy] });
}

beforeAll(async () => {
  const { root, remove } = lastingFolderOf({
    'problems/sum.yaml': { limits: { time: '2s', memory: '256MB', output: '64KB' }, provide: ['given.ts'] },
    'problems/given.ts': GIVEN,
    'testcases/sum.yaml': { cases: [{ name: 'one', sample: true, input: '1 2\n3 4\n', output: '3\n7\n' }] },
    ...Object.fromEntries(Object.entries(AGREED).map(([name, [, text]]) => [`solutions/sum/${name}`, text])),
    'problems/pop.yaml': { limits: { time: '2s', memory: '256MB' }, class: 'Stack' },
    'testcases/pop.yaml': { cases: [{ name: 'one', sample: true, steps: [{ call: 'pop', throws: true }] }] },
    ...Object.fromEntries(Object.entries(STACKS).map(([name, [, text]]) => [`solutions/pop/${name}`, text])),
    ...OTHER_PROBLEMS,
  });
  const workspaces = [
    [root, ['sum', 'near', 'pop']],
    [packageRoot, ['1799', '9663']],
    [EXAMPLES, ['even', 'stack']],
  ];
  for (const [folder, ids] of workspaces) {
    for (const id of ids) problems.set(id, problemIn(folder, id));
    const names = new Set(ids.flatMap((id) => samplesOf(problems.get(id)).map(({ name }) => name)));
    const flags = [...ids.flatMap((id) => ['--problem', id]), ...[...names].flatMap((name) => ['--case', name])];
    const { results } = await reportOf(folder, [
      'run',
      ...flags,
      '--all-cases',
      '--no-cache',
      '--out',
      join(root, 'reports'),
    ]);
    for (const result of results.filter(({ solution }) => /\.m?[jt]s$/.test(solution))) {
      judged.push({ ...result, text: readText(folder, result.solution) });
    }
  }
  return remove;
}, 120_000);

/** Drops a file on the page, or pastes text that has no name, and reads what the page then shows. */
function check(page, text, name) {
  return page.evaluate(
    async ([text, name]) => {
      const find = (selector) => document.querySelector(`#sample-check ${selector}`);
      const status = find('[role=status]');
      find('textarea').value = text;
      find('textarea').dispatchEvent(new Event('input'));
      if (name) {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        find('textarea').dispatchEvent(
          Object.defineProperty(new Event('drop', { bubbles: true }), 'dataTransfer', { value: dataTransfer }),
        );
      } else find('button').click();
      const deadline = Date.now() + 20_000;
      while (!status.textContent || find('.details').ariaBusy === 'true') {
        if (Date.now() > deadline) throw new Error(`The page did not finish checking ${name ?? text}`);
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
      const cases = [...document.querySelectorAll('.outcome')].map((outcome) => ({
        outcome: outcome.dataset.verdict ?? outcome.dataset.reason,
        message: outcome.querySelector('p')?.textContent ?? '',
      }));
      return { status: status.textContent, cases, shown: find('.details').textContent };
    },
    [text, name],
  );
}

for (const browser of ['chromium', 'firefox-esr']) {
  describe.runIf(needs(browser))(`in ${browser}`, { timeout: 120_000 }, () => {
    const openPage = useBrowser(browser);

    it('agrees with the judge on the shipped solutions and on the ways to read stdin', async () => {
      const { page, load } = await openPage('');
      for (const [id, problem] of problems) {
        await load(pageOf(problem));
        const results = judged.filter((result) => result.problem === id);
        expect(results.length).toBeGreaterThan(1);
        for (const { solution, text, cases } of results) {
          const name = solution.split('/').at(-1);
          const expected = cases.filter(({ sample }) => sample);
          const shown = (await check(page, text, name)).cases;
          if (id === 'sum') expect.soft(expected[0].verdict, name).toBe(AGREED[name][0]);
          expect
            .soft(
              shown.map(({ outcome }) => outcome),
              `${name} ${shown[0]?.message}`,
            )
            .toEqual(expected.map(({ verdict }) => verdict));
          // The judge may add a hint, and words a crash in its own way.
          for (const [index, { verdict, message }] of expected.entries()) {
            if (verdict !== 'RE') expect.soft(message, name).toContain(shown[index]?.message);
          }
        }
      }
    });

    it("reads pasted code in its own language, with the features of the teacher's Node", async () => {
      const { page } = await openPage(pageOf(problems.get('sum')));
      for (const [text, said] of [
        ['a, b = map(int, input().split())\nprint(a + b)', 'looks like Python'],
        ['#include <stdio.h>\nint main() { const int a = 1; }', 'looks like C/C++'],
        ['class Main { public static void main(String[] a) {} }', 'looks like Java'],
        ['console.log(new Array<number>(5))', 'Choose its file'],
      ]) {
        expect.soft(await check(page, text)).toMatchObject({ cases: [], status: expect.stringContaining(said) });
      }
      const right = "console.log('3\\n7')";
      expect((await check(page, `class A { x; } if ('x' in new A()) ${right}`)).cases[0].outcome).toBe('AC');
      expect((await check(page, `const a: number = 1; ${right}`)).cases[0].outcome).toBe('AC');
      for (const use of [
        '[1].keys().toArray()',
        'new Uint8Array(1).toHex()',
        'Error.isError(1)',
        '/(?i:a)/',
        "RegExp('(?i:a)')",
      ]) {
        const passes = spawnSync(process.execPath, ['-e', use]).status === 0;
        expect.soft((await check(page, `${use}; ${right}`)).cases[0].outcome === 'AC', use).toBe(passes);
      }
    });

    it('stops on request, shows debug output and forbidden names, and keeps the code', async () => {
      const { page } = await openPage(pageOf({ ...problems.get('sum'), forbid: ['.sort'] }));
      const text =
        "console.error(new Map([[1, [2]]])); console.log('so far');\n[].sort(); for (const end = Date.now() + 20000; Date.now() < end;);";
      await page.fill('textarea', text);
      await page.reload();
      expect(await page.inputValue('textarea')).toBe(text);
      await page.click('#sample-check button');
      await page.waitForTimeout(2500);
      await page.click('.stop');
      await page.waitForSelector('[data-reason=stopped]');
      expect(await page.textContent('.details')).toMatch(/so far.*Map\(1\) \{ 1 => \[ 2 \] \}/s);
      expect(await page.textContent('.forbidden')).toMatch(/forbids \.sort.* line 2/);
    });

    it('rejects no output that may hold a prompt', async () => {
      const { page } = await openPage(pageOf(problems.get('near')));
      const read = "require('fs').readFileSync(0);";
      const lines = "const lines = require('readline').createInterface(process.stdin, process.stdout);";
      for (const [text, outcome] of [
        [`console.log('Type a number'); ${read} console.log(0.3)`, 'prompts'],
        [`${lines} lines.question('A number ', () => { console.log(0.3); lines.close(); })`, 'prompts'],
        [`console.log('Number:'); ${read} console.log(0.3)`, 'AC'],
        [`${read} console.log(0.4)`, 'WA'],
        [`${lines} lines.on('close', () => console.log(0.4))`, 'WA'],
      ]) {
        expect.soft((await check(page, text)).cases[0].outcome, text).toBe(outcome);
      }
    });

    it('gives no verdict where it cannot do as Node does, and reaches no server', async () => {
      let requests = 0;
      const server = createServer((_, response) => response.end(String(requests++)));
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      onTestFinished(() => void server.close());
      const sum = problems.get('sum');
      const { page, load } = await openPage(pageOf(sum), { offline: false });
      const outcomeOf = async (text, name) => (await check(page, text, name)).cases[0]?.outcome;

      for (const [name, [reason, text]] of Object.entries(REFUSED))
        expect.soft(await outcomeOf(text, name), name).toBe(reason);
      expect(await outcomeOf("console.log([7, 3].sort((a, b) => a > b).join('\\n'))")).toBe(
        browser === 'chromium' ? 'WA' : 'sort',
      );
      expect(await check(page, 'print(3)', 'a.py')).toMatchObject({
        cases: [],
        status: expect.stringContaining('cannot run a.py'),
      });
      expect((await check(page, 'def f():\n  pass')).status).toMatch(/runs no other language/);
      expect((await check(page, AGREED['throws.ts'][1])).cases[0].message).toBe('RangeError: no at solution:3');
      expect((await check(page, AGREED['wrong.js'][1])).shown).toMatch(/Expected.*7.*Output.*8<b>é.*debug: 1/);

      const address = `http://127.0.0.1:${server.address().port}/a.js`;
      await check(page, `eval('import("${address}")').catch(() => {}); setTimeout(() => {}, 200)`);
      expect(requests).toBe(0);
      const ways = ['document', 'postMessage', 'importScripts', 'XMLHttpRequest', 'Worker', 'indexedDB', 'caches'];
      expect(
        await outcomeOf(`if (!${JSON.stringify(ways)}.some((name) => name in globalThis)) console.log('3\\n7')`),
      ).toBe('AC');

      await load(pageOf({ ...sum, limits: { ...sum.limits, cpuMs: 1 } }, 'ko'));
      const slow = await check(page, 'for (const end = Date.now() + 20000; Date.now() < end;);');
      expect(slow).toMatchObject({ cases: [{ outcome: 'time' }], shown: expect.stringContaining('판정 없음') });
    });
  });
}

it('embeds the engine for patterns only where a sample has one', () => {
  const sum = problems.get('sum');
  const matching = { ...sum, cases: sum.cases.map((one) => ({ ...one, matches: ['a+'] })) };
  expect([sum, matching].map((problem) => pageOf(problem).includes('error parsing regexp'))).toEqual([false, true]);
});

it.each([
  ['queens', /checker program/],
  ['guess', /interactive/],
])('offers no check for %s', (id, reason) => {
  const problem = problemIn(EXAMPLES, id);
  const { markup, script } = sampleCheckSection(problem, samplesOf(problem), nodes, {});
  expect(markup.source).toMatch(reason);
  expect(script).toBe('');
});
