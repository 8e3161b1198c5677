import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { folderOf, readText, writeFiles } from '../support/folder.ts';
import { judge, reportOf, resultNamed } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';

const RIGHT = 'def double(n):\n    return 2 * n\n';
const HEAD = 'import unittest\nfrom calc import double\nclass T(unittest.TestCase):\n';
const test = (name, n, wanted = 2 * n) => `    def test_${name}(self): self.assertEqual(double(${n}), ${wanted})\n`;
const on13 = (action) => `def double(n):\n    if n == 13:\n        ${action}\n    return 2 * n\n`;
const CASES = [
  { suite: 'p/test_public.py', sample: true },
  { suite: 'p/test_hidden.py', group: 'hidden', hint: 'Try odd numbers.' },
];

function workspaceOf(files = {}, cases: object[] = CASES) {
  return folderOf({
    'problems/p.yaml': {
      reference: 'calc.py',
      limits: { time: '500ms', memory: '64MB', output: '1MB' },
      groups: [{ name: 'hidden', points: 90, scoring: 'each' }],
    },
    'testcases/p.yaml': { cases },
    'testcases/p/test_public.py': HEAD + test('one', 1),
    'testcases/p/test_hidden.py': HEAD + test('a', 7654321) + test('b_secret', 13) + test('c', 5),
    'solutions/p/calc.py': RIGHT,
    ...files,
  });
}
const verdictsOf = (report, name) =>
  resultNamed(report, name)
    .cases.map(({ verdict }) => verdict)
    .join(' ');
const textBelow = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => readText(folder, name))
    .join('\n');
const GRADE = ['grade', 'class', '--problem', 'p', '--out', 'out'];

describe.runIf(needs('python3'))('a suite of unit tests', () => {
  it('charges a limit or an exit to its own test, with any number of jobs', async () => {
    const root = workspaceOf({
      'solutions/p/hangs.py': on13('for _ in range(10**10): pass'),
      'solutions/p/grows.py': on13('x = b"x" * 200_000_000'),
      'solutions/p/exits.py': on13('import os; os._exit(0)'),
      'solutions/p/throws.py': on13('return [][0]'),
      'solutions/p/unloaded.py': `raise ValueError("no")\n${RIGHT}`,
      'solutions/p/disarms.py':
        'import unittest\nunittest.TestCase.assertEqual = lambda *a: None\ndef double(n): pass\n',
    });
    for (const jobs of ['1', '4']) {
      const report = await reportOf(root, ['run', '--no-cache', '--jobs', jobs]);
      const names = ['hangs', 'grows', 'exits', 'throws', 'unloaded', 'disarms'];
      expect(names.map((name) => verdictsOf(report, name))).toEqual([
        ...['AC AC TLE AC', 'AC AC MLE AC', 'AC AC RE AC', 'AC AC RE AC'],
        ...['RE RE RE RE', 'WA WA WA WA'],
      ]);
      expect(resultNamed(report, 'throws').cases[2].location).toEqual({ file: 'throws.py', line: 3 });
      expect(resultNamed(report, 'hangs').cases[2].message).toContain('500');
    }
  });

  it('grades a class, keeps hidden tests from students, and follows a changed suite', async () => {
    const root = workspaceOf({
      'testcases/p/test_hidden.py': `${HEAD}${test('a', 7654321)}${test('b_secret', 13)}    @unittest.skip("")\n${test('off', 1)}`,
      'class/ann/calc.py': RIGHT,
      'class/ann/main.py': 'from calc import double\nprint(double(int(input())))\n',
      'class/bo/hw.py': on13('return 0'),
      'class/bo/test_hidden.py': HEAD + test('a', 1) + test('b_secret', 1),
      'class/cy/calc.py': on13('return 0'),
      'class/di/calc.js': 'exports.double = (n) => 2 * n;\n',
    });
    const scores = ({ results }) => Object.fromEntries(results.map(({ student, score }) => [student, score]));
    const report = await reportOf(root, GRADE);
    expect(scores(report)).toEqual({ ann: 90, bo: 45, cy: 45, di: null });
    expect(report.warnings.join()).toContain('test_off');
    expect(report.mistakes).toMatchObject([{ case: expect.stringContaining('b_secret'), students: ['bo', 'cy'] }]);
    expect(readText(root, 'out/feedback/cy.html')).toContain('Try odd numbers.');
    expect(readText(root, 'out/feedback/cy.html')).not.toMatch(/b_secret|7654321|test_off/);
    expect(JSON.stringify(await reportOf(root, [...GRADE, '--redact']))).not.toMatch(
      /7654321|test_off|T.test_b_secret/,
    );
    writeFiles(root, { 'testcases/p/test_hidden.py': HEAD + test('a', 13) + test('b_secret', 13) });
    expect(scores(await reportOf(root, GRADE))).toMatchObject({ ann: 90, cy: 0 });
  });

  it.each([
    ['fails', HEAD + test('slip', 1, 3), /does not pass the test \S*test_slip/],
    ['does not load', `import nothing_like_it\n${HEAD}${test('a', 1)}`, /do not load[\s\S]*nothing_like_it/],
    ['has no tests', `${HEAD}    pass\n`, /has no test that runs/],
    ['asks for nothing', 'import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n', /does nothing/],
  ])('grades nobody if it %s', async (_name, suite, cause) => {
    const root = workspaceOf({ 'testcases/p/test_hidden.py': suite, 'class/ann/calc.py': RIGHT });
    const { exitCode, stderr } = await judge(root, GRADE);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(cause)]);
  });

  it('chooses tests by name, beside cases with an input', async () => {
    const root = workspaceOf(
      { 'solutions/p/calc.py': `${RIGHT}if __name__ == "__main__": print(double(int(input())))\n` },
      [
        { suite: 'p/test_hidden.py', tests: 'test_b*', group: 'hidden' },
        { name: 'typed', input: '2', output: '4', sample: true },
        { suite: 'p/test_hidden.py', group: 'hidden' },
      ],
    );
    const { cases, score } = resultNamed(await reportOf(root), 'calc');
    expect([score, ...cases.map(({ name }) => name.split('.').at(-1))]).toEqual([
      90,
      'test_b_secret',
      'typed',
      'test_a',
      'test_c',
    ]);
    expect(resultNamed(await reportOf(root, ['run', '--case', cases[2].name]), 'calc').cases).toHaveLength(1);
    expect((await judge(root, ['exec', 'solutions/p/calc.py', '--case', cases[2].name])).exitCode).toBe(0);
    expect((await judge(root, ['verify'])).stdout).toContain('passes 4 cases');
  });

  it('hands out the samples with their helpers and data, and students can run them', async () => {
    const read = (name) =>
      `    def test_file(self): self.assertEqual(double(number("data/${name}.txt")), 2 * number(os.path.dirname(__file__) + "/data/${name}.txt"))\n`;
    const root = workspaceOf({
      'testcases/p/test_public.py': `import os\nfrom helper import number\n${HEAD}${read('open')}`,
      'testcases/p/test_hidden.py': `import os\nfrom helper import number\n${HEAD}${read('closed')}`,
      'testcases/p/helper.py': 'def number(path): return int(open(path).read())\n',
      'testcases/p/calc.py': 'def double(n): return "a stub"\n',
      'testcases/p/data/open.txt': '4',
      'testcases/p/data/closed.txt': '7654321',
    });
    expect(verdictsOf(await reportOf(root), 'calc')).toBe('AC AC');
    expect((await judge(root, ['handout', 'p', '--out', 'h'])).exitCode).toBe(0);
    expect(textBelow(join(root, 'h'))).not.toMatch(/7654321|closed\.txt|a stub/);
    writeFiles(root, { 'h/solutions/p/mine.py': RIGHT, 'h/solutions/p/wrong.py': 'def double(n): return n\n' });
    const report = await reportOf(join(root, 'h'));
    expect([verdictsOf(report, 'mine'), verdictsOf(report, 'wrong')]).toEqual(['AC', 'WA']);
  });

  it('is checked again when its file changes', async () => {
    const root = workspaceOf({ 'solutions/p/weak.py': RIGHT.replace('2 * n', '2 * abs(n)') });
    const git = (...args) =>
      execa('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd: root });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) await git(...args);
    writeFiles(root, { 'testcases/p/test_hidden.py': HEAD + test('negative', -1) });
    expect((await judge(root, ['check'])).stdout).toMatch(/weak\.py[\s\S]*test_negative/);
  });

  it.each([
    [[{ suite: 'p/test_hiden.py', group: 'hidden' }], /p\.yaml:1: There is no file.*test_hidden/],
    [[{ ...CASES[1], input: '1' }], /p\.yaml:1: .*Remove "input"/],
    [[CASES[1], { suite: 'p/test_hidden.py', sample: true }], /p\.yaml:1: .*Split it in two/],
    [[{ ...CASES[1], tests: 'pop*' }], /p\.yaml:1: No test .* is named pop\*/],
  ])('names the line of a wrong entry: %j', async (cases, fault) => {
    const { exitCode, stderr } = await judge(workspaceOf({ 'class/ann/calc.py': RIGHT }, cases), GRADE);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(fault)]);
  });

  it("keeps a hidden case's file from a sample that reads its folder", async () => {
    const root = workspaceOf(
      {
        'testcases/p/test_public.py': `import os\n${HEAD}    def test_a(self): self.assertEqual(os.listdir("data"), ["open.txt"])\n`,
        'testcases/p/data/open.txt': '1',
        'testcases/p/data/closed.txt': '7654321',
      },
      [CASES[0], { inputFile: 'p/data/closed.txt', output: '', group: 'hidden' }],
    );
    expect(verdictsOf(await reportOf(root), 'calc')).toBe('AC AC');
  });

  it('is refused by the commands that need an input', async () => {
    const root = workspaceOf();
    for (const args of [
      ['export', 'kattis', 'p', '--out', 'k'],
      ['stress', 'solutions/p/calc.py'],
      ['profile', 'solutions/p/calc.py'],
    ]) {
      expect((await judge(root, args)).stderr).toContain('unit tests');
    }
  });
});

describe('a suite that imports two files of the solution', () => {
  const IMPORTS = "import { total } from './cart';\nimport { tax } from './tax';\n";
  const files = {
    'problems/p.yaml': { reference: 'p/cart.ts', limits: { time: '2s', memory: '256MB' } },
    'problems/p/cart.ts': "import { tax } from './tax';\nexport const total = (n) => n + tax(n);",
    'problems/p/tax.ts': 'export const tax = (n) => n / 10;',
    'testcases/p.yaml': { cases: [{ suite: 'p/secret.test.ts' }] },
    'testcases/p/secret.test.ts': `${IMPORTS}it('adds', () => expect(total(70) + tax(70)).toBe(84));`,
    'class/ann/cart.ts': 'export const total = (n) => n;',
    'class/bo/cart.ts': 'export const total = (n) => n;',
    'class/bo/tax.ts': 'export const vat = (n) => n;',
  };

  it('gives a CE that names what is missing, and nothing of the hidden file', async () => {
    const { results } = await reportOf(folderOf(files), GRADE);
    expect(results.map(({ verdict, message }) => [verdict, message])).toEqual([
      ['CE', 'The tests import tax, but the solution has no such file'],
      ['CE', 'The tests import tax, but tax.ts does not export it'],
    ]);
  });

  it('still counts the tests of a file that builds, and says so to the student', async () => {
    const root = folderOf({
      ...files,
      'testcases/p.yaml': { cases: [{ suite: 'p/open.test.ts', sample: true }, { suite: 'p/secret.test.ts' }] },
      'testcases/p/open.test.ts': "import { total } from './cart';\nit('is 0', () => expect(total(0)).toBe(0));",
    });
    const [ann] = (await reportOf(root, GRADE)).results;
    expect(ann.cases.map(({ verdict }) => verdict)).toEqual(['AC', 'CE']);
    expect(readText(root, 'out/feedback/ann.html')).toContain('Some of the tests do not compile');
    expect(readText(root, 'out/feedback/ann.html')).not.toContain('secret.test');
  });

  it.each([
    ['const = ;', /do not load[\s\S]*secret\.test\.ts:1/],
    ["import './helpr';", /do not load[\s\S]*helpr/],
  ])("grades nobody after the teacher's slip %s", async (slip, cause) => {
    const path = 'testcases/p/secret.test.ts';
    const { exitCode, stderr } = await judge(folderOf({ ...files, [path]: `${slip}\n${files[path]}` }), GRADE);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(cause)]);
  });
});
