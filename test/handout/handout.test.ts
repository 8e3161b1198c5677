import { existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { folderOf, lastingFolderOf, readText, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';
import { RIGHT, sumProblem } from '../support/sum.ts';

const LIMITS = 'limits: { time: 10s (no extra time), memory: 256MB }';
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><circle r="9" cx="9" cy="9"/></svg>';
const COPY = "const fs = require('fs'); fs.writeFileSync('out.txt', fs.readFileSync(process.argv[2]));";
const STACK =
  'class Stack { a = []; push(x) { this.a.push(x); } pop() { if (!this.a.length) throw new RangeError(); return this.a.pop(); } }';
const COURSE = {
  'judge.yaml': `# SECRET\nlibraries: [lib]\nallowances: boj\nlanguages: { cpp: { flags: [-O2, -I, /opt/SECRET], readable: [/opt/SECRET], env: { PROXY: 'http://me:SECRET@example.org' } } }`,
  'hw1.yaml':
    'title: Homework 1\nsubmissions: SECRET.zip\nproblems: [sum, stack, copy, twice]\ndue: 2026-03-01 23:59 Asia/Seoul',
  'lib/add.js': 'exports.add = (a, b) => a + b;',
  'lib/gen.js': "console.log(process.argv.slice(2).join(' ')); // SECRET",
  'problems/sum.yaml': `# SECRET
${LIMITS}
statement: sum/statement.md
generator: ../lib/gen.js
reference: SECRET.js
expect: { SECRET.js: AC }
checker: { program: sum/check.js, protocol: testlib }
groups:
  - { name: small, points: 30, validator: ../lib/small.js }
  - { name: SECRET, points: 70 }
  - { name: both, points: 0, includes: [small, SECRET] }`,
  'lib/small.js': '// SECRET',
  'problems/sum/statement.md': 'Add $a$ and $b$. ![a dot](dot.svg) ![](../../outside.svg) ![](link.svg) ![](notes.js)',
  'problems/sum/dot.svg': SVG,
  'outside.svg': SVG,
  'problems/sum/check.js':
    "// See the notes.\nconst { read } = require('./read.js'); process.exit(read(3) === read(4) ? 0 : 1);",
  'problems/sum/read.js': "exports.read = (n) => require('fs').readFileSync(process.argv[n], 'utf8').trim();",
  'problems/sum/notes.js': '// SECRET',
  'solutions/sum/SECRET.js': `${RIGHT}// SECRET`,
  'testcases/sum.yaml': `cases:
  - { sample: true, group: small, hint: Split on tabs., input: "1\\t2", output: 3 } # SECRET
  - { name: SECRET, group: SECRET, input: SECRET, output: SECRET }
  - { sample: true, generate: 20 22 }`,
  'problems/stack.yaml': `${LIMITS}\nclass: Stack\nstarter: stack/stack.js\nprovide: stack/words.txt`,
  'problems/stack/stack.js': 'class Stack {}',
  'problems/stack/words.txt': 'one',
  'testcases/stack.yaml': `cases:
  - { sample: true, steps: [{ call: push, args: [[1, a]] }, { call: pop, returns: [1, a] }, { call: pop, throws: RangeError }] }`,
  'problems/copy.yaml': `${LIMITS}\nchecker: { float: 1e-9 }`,
  'testcases/copy.yaml': `cases: [{ sample: true, raw: true, argv: ['007'], files: { '007': "a\\r\\nb" }, writes: { out.txt: "a\\r\\nb" } }]`,
  'problems/twice.yaml': `${LIMITS}\ndriver: { javascript: twice/main.js }`,
  'problems/twice/main.js': "console.log(require('./solution').twice(2));",
  'problems/twice/solution.js': 'exports.twice = (n) => 2 * n; // SECRET',
  'testcases/twice.yaml': "cases: [{ sample: true, input: '', output: 4 }]",
  'problems/exam.yaml': `${LIMITS}\nstatement: exam.pdf`,
  'problems/exam.pdf': '%PDF-1.4',
  'testcases/exam.yaml': 'cases: [{ input: SECRET, output: SECRET }]',
};

const filesBelow = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => statSync(join(folder, path)).isFile());

describe('the handout of a course', () => {
  const { root, remove } = lastingFolderOf(COURSE);
  afterAll(remove);
  const kit = join(root, 'kit');
  const openPage = useBrowser();
  let run: Awaited<ReturnType<typeof judge>>;
  beforeAll(async () => {
    symlinkSync(join(root, 'outside.svg'), join(root, 'problems/sum/link.svg'));
    run = await judge(root, ['handout', 'hw1.yaml', 'exam', '--out', 'kit']);
    expect(run.exitCode, run.stderr).toBe(0);
  });

  it("holds nothing of the teacher's, in a file's name or its text", () => {
    expect(filesBelow(kit)).toContain('lib/add.js');
    expect(filesBelow(kit).filter((path) => `${path}${readText(kit, path)}`.includes('SECRET'))).toEqual([]);
    expect(readText(kit, 'sum.html').match(/<img/g)).toHaveLength(1);
  });

  it('lists the programs that it includes, and says what is missing', () => {
    expect(run.stdout).toContain('checker: problems/sum/check.js, problems/sum/read.js\n');
    expect(run.stdout).toContain('javascript driver: problems/twice/main.js\n');
    expect(run.stderr).toMatch(/outside\.svg.*link\.svg.*notes\.js.*exam has no sample/s);
    expect(readText(kit, 'exam.html')).toMatch(/download="exam.pdf".*has no samples/s);
  });

  it("shows the assignment's title and deadline on its own problems", () => {
    expect(readText(kit, 'sum.html')).toMatch(/Homework 1.*2026-03-01 23:59 Asia\/Seoul/s);
    expect(readText(kit, 'exam.html')).not.toContain('Homework 1');
  });

  it('is a workspace in which the samples are judged', async () => {
    writeFiles(kit, {
      'solutions/sum/mine.js':
        "const [a, b] = require('fs').readFileSync(0, 'utf8').split(/\\s+/); console.log(require('../../lib/add.js').add(+a, +b));",
      'solutions/stack/mine.js': STACK,
      'solutions/copy/mine.js': COPY,
      'solutions/twice/mine.js': 'exports.twice = (n) => n + n;',
    });
    const { results } = await reportOf(kit);
    expect(results.map(({ solution, verdict, cases }) => `${solution} ${verdict} ${cases.length}`)).toEqual([
      'solutions/copy/mine.js AC 1',
      'solutions/stack/mine.js AC 1',
      'solutions/stack/stack.js RE 1',
      'solutions/sum/mine.js AC 2',
      'solutions/twice/mine.js AC 1',
    ]);
    expect(readText(kit, 'testcases/sum/2.out')).toBe('42\n');
    expect(readText(kit, 'testcases/sum.yaml')).toContain('Split on tabs.');
    expect(results[3].groups.map(({ includes }) => includes)).toEqual([undefined, ['small']]);
  });

  it.runIf(needs('chromium'))('shows calls, and copies a sample exactly', async () => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const { page, troubles, load } = await openPage(readText(kit, 'sum.html'), { permissions });
    await page.locator('.sample button').first().click();
    await page.getByText('Copied').waitFor();
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe('1\t2\n');
    expect(await page.evaluate("document.querySelector('img').naturalWidth")).toBe(40);
    await load(readText(kit, 'stack.html'));
    expect((await page.locator('.sample td').allTextContents()).join('|')).toBe(
      'new Stack()|not checked|push([1, "a"])|not checked|pop()|[1, "a"]|pop()|throws RangeError',
    );
    await page.locator('#sample-check textarea').fill(STACK);
    await page.locator('#sample-check button').first().click();
    await page.locator('#sample-check').getByText('Accepted').first().waitFor();
    // The check's worker starts from a blob in the page's own memory.
    expect(troubles.filter((trouble) => !trouble.startsWith('blob:'))).toEqual([]);
  });
});

describe("the handout's folder", () => {
  const handOut = (root, ...args) => judge(root, ['handout', '--out', 'kit', ...args]);

  it('is refused while it holds a trial solution, a case or a cache', async () => {
    const left = ['solutions/stack/mine.js', 'testcases/stack/9.in', '.judge/blob', 'old/answer.py'];
    const root = folderOf({ ...sumProblem(), ...COURSE });
    await handOut(root, 'stack');
    writeFiles(join(root, 'kit'), Object.fromEntries([...left, 'README.txt'].map((path) => [path, 'mine'])));
    const { exitCode, stderr } = await handOut(root, 'stack', 'copy');
    expect([exitCode, existsSync(join(root, 'kit/copy.html'))]).toEqual([2, false]);
    for (const name of ['mine.js', 'kit/testcases/stack', 'kit/.judge', 'kit/old']) expect(stderr).toContain(name);
    expect(stderr).not.toContain('README.txt');
    for (const path of left) expect(readText(root, `kit/${path}`)).toBe('mine');
  });

  it('loses what is stale, and keeps what a person wrote', async () => {
    const root = folderOf({ ...sumProblem(), ...COURSE, 'kit/README.txt': 'mine' });
    await handOut(root, 'stack', 'copy');
    const second = await handOut(root, 'copy', '--lang', 'ko');
    expect(filesBelow(join(root, 'kit')).filter((path) => path.includes('stack'))).toEqual([]);
    expect(existsSync(join(root, 'kit/solutions'))).toBe(false);
    expect(second.stderr).toContain('README.txt');
    expect(readText(root, 'kit/copy.html')).toMatch(/lang="ko".*시간 제한/s);

    writeFiles(root, { 'kit/copy.html': 'edited' });
    const third = await handOut(root, 'copy', 'stack');
    expect([third.exitCode, readText(root, 'kit/copy.html'), existsSync(join(root, 'kit/stack.html'))]).toEqual([
      2,
      'edited',
      false,
    ]);
  });

  it.each(['.', 'problems/kit', 'other'])('is never %s, a part of a workspace', async (out) => {
    const root = folderOf({ ...sumProblem(), 'other/problems/a.yaml': '' });
    const before = filesBelow(root);
    expect((await judge(root, ['handout', 'sum', '--out', out])).exitCode).toBe(2);
    expect(filesBelow(root)).toEqual(before);
  });

  it('is not written if a checker would give away the generator', async () => {
    const root = folderOf({ ...COURSE, 'problems/sum/check.js': "require('../../lib/gen.js');" });
    writeFiles(root, { 'testcases/sum.yaml': COURSE['testcases/sum.yaml'].replace(/.*generate.*/, '') });
    const { exitCode, stderr } = await handOut(root, 'sum');
    expect([exitCode, existsSync(join(root, 'kit'))]).toEqual([2, false]);
    expect(stderr).toContain('lib/gen.js');
  });
});
