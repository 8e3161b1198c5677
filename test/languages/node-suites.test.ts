import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { contentOf } from '../../judge/files/content.ts';
import { writeFiles } from '../../judge/languages/driver-files.ts';
import { javascript } from '../../judge/languages/node/javascript.ts';
import { CONTROL_TEST, SUITE_EVENTS } from '../../judge/model/suites.ts';

const contents = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, contentOf(text)]));
const ADD = { 'hw3.js': 'function add(a, b) { return a + b }' };

/** Builds the first file of `tests` with the first of `solution`, for a reference named add.ts, and runs it. */
async function run(tests, solution = ADD, request = {}) {
  const [folder, cwd] = [0, 1].map(() => mkdtempSync(join(tmpdir(), 'judge-suite-')));
  onTestFinished(() => [folder, cwd].forEach((path) => void rmSync(path, { recursive: true })));
  writeFiles(folder, Object.entries(solution));
  const suite = { framework: 'vitest', entry: Object.keys(tests)[0], files: contents(tests), solutionName: 'add.ts' };
  const main = await (await javascript.locate({})).build({
    source: {
      language: 'javascript',
      entry: Object.keys(solution)[0],
      files: contents(solution),
      libraries: [],
      suite,
    },
    folder,
    texts: new Map(Object.entries(solution)),
    async run({ argv: [tool, ...args] }) {
      const { status, stderr } = spawnSync(tool, args, { cwd: folder, encoding: 'utf8' });
      return { ok: status === 0, output: stderr };
    },
  });
  const input = JSON.stringify(request);
  const { stderr } = spawnSync(process.execPath, [join(folder, '.out', main)], { cwd, input, timeout: 20_000 });
  const lines = readFileSync(join(cwd, SUITE_EVENTS), 'utf8');
  expect(lines, String(stderr)).not.toMatch(
    /^$|judge-suite|main\.[cm]js|node-(driver|bridge)|solution_exports|\\u001b/,
  );
  const events = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const ended = events.filter(({ type, test }) => type === 'ended' && test !== CONTROL_TEST);
  return {
    events,
    outcomes: Object.fromEntries(ended.map(({ test, outcome }) => [test, outcome])),
    failures: Object.fromEntries(ended.map(({ test, failure }) => [test, failure])),
  };
}
const jest = (body) => ({ 'add.test.js': `const { add } = require('./add');\n${body}` });
const vitest = (body) => ({
  'add.test.ts': `import { describe, expect, it, vi } from 'vitest';\nimport { add } from '../src/add.js';\n${body}`,
});
async function expectAllToPass(count, ...given) {
  const { outcomes, failures, events } = await run(...given);
  expect(Object.values(outcomes), JSON.stringify([failures, events[0]])).toEqual(Array(count).fill('passed'));
}

describe('a vitest or Jest suite', () => {
  it('is told from the file', () => {
    const texts = ['import {it} from "vitest"', 'test("a", f)', 'import test from "node:test"; test(f)', '/a/.test(b)'];
    expect(texts.map(javascript.frameworkOf)).toEqual(['vitest', 'vitest', undefined, undefined]);
  });

  it('names each test once, and runs the control before and after', async () => {
    const { outcomes, events } = await run(
      jest(`describe('d', () => { it('a', () => {}); it('a', () => expect(1).toBe(2)); xit('x', () => {}); it.todo('t') });
        test.each([[1, 2]])('%p+%i', (a, b) => expect(add(a, b)).toBe(3)); xdescribe('s', () => { xtest('y', () => {}) })`),
    );
    expect(outcomes).toEqual({
      ...{ 'd > a': 'passed', 'd > a (2)': 'failed', '1+2': 'passed' },
      ...{ 'd > x': 'skipped', 'd > t': 'skipped', 's > y': 'skipped' },
    });
    const control = { test: CONTROL_TEST, outcome: 'failed' };
    expect([events[1], ...events.slice(-2)]).toMatchObject([control, control, { type: 'finished' }]);
  });

  it('runs only the requested tests, and obeys only', async () => {
    const tests = jest(
      `describe('d', () => { beforeAll(() => process.exit()); it('a', () => {}) }); it('b', () => {})`,
    );
    expect((await run(tests, ADD, { tests: ['b'] })).outcomes).toEqual({ b: 'passed' });
    expect((await run(jest(`it('a', () => {}); it.only('b', () => {})`))).outcomes).toEqual({
      a: 'skipped',
      b: 'passed',
    });
  });

  it("has Jest's done, spies, timers and matchers, and no timeout", () =>
    expectAllToPass(
      9,
      jest(`let n = 0, m; beforeAll(() => (m = 1)); beforeEach((done) => setTimeout(() => { n = m; done() }, 5), 1); afterEach(() => jest.useRealTimers());
        expect.extend({ toBeOdd: (n) => ({ pass: n % 2 === 1, message: () => 'even' }) });
        it('done', (done) => { expect.assertions(1); setTimeout(() => { expect(n).toBeOdd(); done() }, 20) }, 1);
        it.each([1])('row', (one, done) => done(one !== 1));
        it.each\`a | b\n\${1} | \${2}\`('table $a', ({ a, b }) => expect(add(a, b)).toBe(3));
        it('spy', () => { const log = jest.spyOn(console, 'log'); console.log(1); expect(log).toBeCalledWith(expect.any(Number)) });
        it('timers', () => { jest.useFakeTimers(); const f = jest.fn(); setTimeout(f, 1e6); jest.advanceTimersByTime(1e6); expect(f).toBeCalledTimes(1) });
        it('error', () => expect(() => { throw new TypeError('a.') }).toThrow(new Error('a.')));
        it('rejects', () => expect(Promise.reject(new TypeError('a'))).rejects.toThrow(new Error('a')));
        it('not', () => expect(() => {}).not.toThrow());
        it.failing('failing', () => expect(2).toBeOdd());`),
    ));

  it("has vitest's context, fixtures, and helpers", () =>
    expectAllToPass(3, {
      ...vitest(`import { check } from './lib/check'; import two from './two.json';
        it('context', { timeout: 1 }, async ({ expect }) => { await new Promise((r) => setTimeout(r, 20)); expect(1).toBe(1) });
        it.extend({ one: async ({}, use) => use(1) })('fixture', ({ one }) => check(add(one, one), two));
        it.concurrent('strict', () => expect(() => { Object.freeze({ a: 1 }).a = 2 }).toThrow());`),
      'lib/check.ts': 'export const check = (a: unknown, b: unknown) => expect(a).toBe(b);',
      'two.json': '2',
    }));

  it.each([
    ['a.ts', 'export const add = (a: number, b: number) => a + b; console.log(add(1, 2)); null.x()'],
    ['a.cjs', 'module.exports = { add(a, b) { for (it of [0]) expect = it; return a + b } }; test("mine", () => {})'],
    ['a.js', 'const add = (a, b) => a + b; Promise.reject(1); setInterval(() => {}, 9); require("fs").readFileSync(0)'],
    ['a.mjs', 'export const add = await Promise.resolve((a, b) => a + b)'],
  ])('reaches the entry %s from either module style', async (file, text) => {
    const body = `it('a', () => { const sum = add(1, 2); expect(sum).toBe(3) })`;
    for (const tests of [vitest(body), jest(body)]) {
      await expectAllToPass(1, tests, { [file]: text, 'add.test.js': 'it("b", () => {})', 'add.test.ts': '' });
    }
  });

  it("shows the values of an assertion, and the student's line of an exception", async () => {
    const { outcomes, failures } = await run(
      vitest(`import { gone } from './add'; expect.extend({ toBeOdd: () => ({ pass: false, message: () => 'even' }) });
        it('long', () => expect(Array(30).fill(7)).toEqual([...Array(29).fill(7), 12345]));
        it('throws', () => add()); it('gone', () => gone()); it('own', () => expect(2).toBeOdd());
        it('rejects', () => expect(Promise.resolve(1)).rejects.toThrow()); it('count', () => expect.hasAssertions());`),
      { 'hw3.ts': 'type A = 1;\nexport function add(a) {\n  return a.b }' },
    );
    expect(Object.values(outcomes)).toEqual(['failed', 'error', 'error', 'failed', 'failed', 'failed']);
    expect(failures.long.message).toMatch(/Expected:[^R]*12345[^R]*Received:/);
    expect(failures.throws).toMatchObject({ name: 'TypeError', file: 'hw3.ts', line: 3 });
    expect(failures.gone.message).toBe('gone is not a function');
  });

  it('passes no test with a stray error, a failed hook or an exit', async () => {
    const { outcomes } = await run(
      jest(`it('rejection', () => { Promise.reject(new Error('x')) }); it('never', () => new Promise(() => {}));
        it('callback', (done) => { setTimeout(() => { expect(1).toBe(2); done() }) });
        describe('before', () => { beforeAll(() => null.x); it('a', () => {}); it('b', () => {}) });
        describe('after', () => { afterAll(() => expect(1).toBe(2)); it('a', () => {}) });
        it('fine', () => {}); it('exit', () => process.exit(0)); it('last', () => {})`),
    );
    expect(outcomes).toEqual({
      ...{ rejection: 'error', never: 'error', callback: 'failed', 'before > a': 'error', 'before > b': 'error' },
      ...{ 'after > a': 'failed', fine: 'passed' },
    });
  });

  it('names a missing function as the test does', async () => {
    const { failures } = await run(jest(`it('a', () => add())`), { 'a.js': 'const add = 1' });
    expect(failures.a.message).toBe('add is not a function');
  });

  it('refuses module mocks and snapshots by name', async () => {
    expect((await run(vitest(`vi.mock('fs')`))).events).toMatchObject([
      { type: 'load-failed', failure: { message: expect.stringContaining('vi.mock') } },
    ]);
    expect((await run(jest(`it('a', () => expect(1).toMatchSnapshot())`))).failures.a.message).toMatch(
      /toMatchSnapshot/,
    );
  });
});
