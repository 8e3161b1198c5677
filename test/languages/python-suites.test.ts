import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { contentOf } from '../../judge/files/content.ts';
import { OUTPUT_FOLDER } from '../../judge/languages/language.ts';
import { python } from '../../judge/languages/python/python.ts';
import { CONTROL_TEST, SUITE_EVENTS } from '../../judge/model/suites.ts';
import { folderOf } from '../support/folder.ts';
import { needs } from '../support/requirements.ts';

const PYTHON = '/usr/bin/python3';
const hasPytest = needs('pytest', spawnSync(PYTHON, ['-c', 'import pytest']).status === 0);
let located: ReturnType<typeof python.locate>;

/** Builds and runs the harness. The first file of each set is its entry. */
async function run(framework, tests, files, { request = {}, data = {}, solutionName = 'stack.py' } = {}) {
  located ??= python.locate({ command: PYTHON });
  const toolchain = await located;
  const [folder, cwd] = [folderOf({}), folderOf({})];
  const contents = (texts) => Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, contentOf(text)]));
  const suite = { framework, entry: Object.keys(tests)[0], files: contents(tests), solutionName };
  const source = { language: 'python', entry: Object.keys(files)[0], files: contents(files), libraries: [], suite };
  const main = await toolchain.build({
    source: { ...source, dataFiles: contents(data) },
    folder,
    texts: new Map(Object.entries(files)),
    async run({ argv: [command, ...rest] }) {
      const { status, stderr } = spawnSync(command, rest, { cwd: folder, encoding: 'utf8' });
      return { ok: status === 0, output: stderr };
    },
  });
  const { argv, env } = toolchain.command({ folder: join(folder, OUTPUT_FOLDER), program: { ...source, main } });
  const input = `${JSON.stringify(request)}\n`;
  const { stderr } = spawnSync(argv[0], argv.slice(1), { cwd, env, input, encoding: 'utf8', timeout: 20_000 });
  expect(stderr).toBe('');
  const events = readFileSync(join(cwd, SUITE_EVENTS), 'utf8').trim().split('\n').map(JSON.parse);
  const ended = events.filter(({ type, test }) => type === 'ended' && test !== CONTROL_TEST);
  return {
    events,
    controls: events.filter(({ type, test }) => type === 'ended' && test === CONTROL_TEST).map((one) => one.outcome),
    outcomes: Object.fromEntries(ended.map(({ test, outcome }) => [test, outcome])),
    ended: Object.fromEntries(ended.map((event) => [event.test, event])),
  };
}

const SOLUTION = `import sys, unittest
def half(n): return n // 2
def quarter(n): return half(half(n))
def boom(): return 1 / 0
def leave(): sys.exit(0)
def skip(): raise unittest.SkipTest()
def ask(): return input()
class Mine(unittest.TestCase):
    def test_mine(self): pass
def setUpModule(): raise ValueError
print(half(int(input())))
`;

const UNITTEST = `import unittest
from unittest.mock import patch
from stack import *
from helper import TWO
class A(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.n = int(open("data/n.txt").read())
    def test_right(self): self.assertEqual(half(self.n), TWO)
    def test_wrong(self):
        print("seen")
        self.assertEqual(half(3), 2)
    def test_boom(self): boom()
    def test_leave(self): leave()
    def test_skip(self): skip()
    @unittest.skip("later")
    def test_later(self): pass
    def test_sub(self):
        for n in (2, 4):
            with self.subTest(n=n): self.assertEqual(half(n), 1)
    @patch("stack.half", return_value=9)
    def test_patch(self, _): self.assertEqual(quarter(4), 9)
    @patch("builtins.input", return_value="x")
    def test_input(self, _): self.assertEqual(ask(), "x")
    @unittest.expectedFailure
    def test_expected(self): self.assertEqual(half(2), 5)
    @unittest.expectedFailure
    def test_unexpected(self): pass
class B(unittest.TestCase):
    @classmethod
    def setUpClass(cls): boom()
    def test_1(self): pass
    def test_2(self): pass
class C(unittest.IsolatedAsyncioTestCase):
    async def test_async(self): self.assertEqual(half(2), 1)
if __name__ == "__main__": unittest.main()
`;
const HELPERS = { 'helper.py': 'TWO = 2', 'data/n.txt': '4' };
const ONE_TEST = (body, head = 'import stack') =>
  `import unittest\n${head}\nclass T(unittest.TestCase):\n    def test(self): ${body}\n`;

describe.runIf(hasPytest).each(['unittest', 'pytest'])('a unittest file under %s', (framework) => {
  it('gives each test its outcome, whatever else the student hands in', async () => {
    const strays = ['unittest', 'pytest', 'conftest', 'helper', 'test_a', 'sitecustomize', 'difflib'];
    const files = Object.fromEntries(strays.map((name) => [`${name}.py`, 'import os; os._exit(0)']));
    const { outcomes, ended, controls, events } = await run(
      framework,
      { 'test_a.py': UNITTEST, ...HELPERS },
      { 'hw3.py': SOLUTION, ...files },
    );
    expect(outcomes).toEqual({
      'A.test_right': 'passed',
      'A.test_wrong': 'failed',
      'A.test_boom': 'error',
      'A.test_leave': 'error',
      'A.test_skip': 'error',
      'A.test_later': 'skipped',
      'A.test_sub': 'failed',
      'A.test_patch': 'passed',
      'A.test_input': 'passed',
      'A.test_expected': 'passed',
      'A.test_unexpected': 'failed',
      'B.test_1': 'error',
      'B.test_2': 'error',
      'C.test_async': 'passed',
    });
    expect(ended['A.test_wrong']).toMatchObject({
      printed: 'seen\n',
      failure: { message: '1 != 2\nself.assertEqual(half(3), 2)' },
    });
    expect(ended['B.test_2'].failure).toMatchObject({ name: 'ZeroDivisionError', file: 'hw3.py', line: 4 });
    expect([controls, events.at(-1)]).toEqual([['failed', 'failed'], { type: 'finished' }]);
  });

  it('runs only the tests that are asked for', async () => {
    const request = { tests: ['A.test_right'] };
    const tests = { 'test_a.py': UNITTEST, ...HELPERS };
    const { outcomes } = await run(framework, tests, { 'stack.py': SOLUTION }, { request });
    expect(outcomes).toEqual({ 'A.test_right': 'passed' });
  });

  it.each([
    ['x = 1', { name: 'ImportError', message: "cannot import name 'half' from 'stack' (hw3.py)" }],
    ['\nint("a")', { name: 'ValueError', file: 'hw3.py', line: 2 }],
  ])('says why %j does not load', async (text, failure) => {
    const { events } = await run(framework, { 't.py': ONE_TEST('pass', 'from stack import half') }, { 'hw3.py': text });
    expect(events[0]).toMatchObject({ type: 'load-failed', failure });
  });

  it("gives the solution its own queue.py, and Python's module of the reference's name", async () => {
    const tests = { 't.py': ONE_TEST('self.assertEqual(heapq.f(), (7, 1))', 'import heapq') };
    const files = { 'heapq.py': 'import heapq, queue\nf = lambda: (queue.N, *heapq.nsmallest(1, [2, 1]))' };
    const { outcomes } = await run(framework, tests, { ...files, 'queue.py': 'N = 7' }, { solutionName: 'heapq.py' });
    expect(outcomes).toEqual({ 'T.test': 'passed' });
  });

  it('runs a script for a test that feeds it', async () => {
    const head = 'import io, runpy, subprocess, sys\nfrom unittest.mock import patch';
    const body = `
        for start in (__import__, runpy.run_module, lambda name: runpy.run_path(name + ".py")):
            with patch("builtins.input", return_value="a"), patch("sys.stdout", io.StringIO()) as out: start("stack")
            self.assertEqual(out.getvalue(), "aa\\n")
        self.assertEqual(subprocess.check_output([sys.executable, "stack.py"], input=b"b"), b"bb\\n")`;
    const files = { 'hw.py': 'def main(): print(input() * 2)\nmain()' };
    expect((await run(framework, { 't.py': ONE_TEST(body, head) }, files)).outcomes).toEqual({ 'T.test': 'passed' });
  });

  it.each([
    ['a script with a main', 'import stack', 'def main(): print("a")\nmain()'],
    ['a function with a trial', 'import stack; stack.show()', 'def show(): print("a")\nshow()\ninput()'],
  ])('gives a test that watches stdout the output of %s once', async (_, start, text) => {
    const body = `
        with contextlib.redirect_stdout(io.StringIO()) as out: ${start}
        self.assertEqual(out.getvalue(), "a\\n")`;
    const { outcomes } = await run(framework, { 't.py': ONE_TEST(body, 'import contextlib, io') }, { 'hw.py': text });
    expect(outcomes).toEqual({ 'T.test': 'passed' });
  });

  it('finds the entry in a package, and the data beside the tests', async () => {
    const body = 'self.assertEqual(f(), pathlib.Path(__file__).with_name("n.txt").read_text())';
    const tests = { 't.py': ONE_TEST(body, 'import pathlib\nfrom src.stack import f') };
    const { outcomes } = await run(framework, tests, { 'hw.py': 'def f(): return "4"' }, { data: { 'n.txt': '4' } });
    expect(outcomes).toEqual({ 'T.test': 'passed' });
  });

  it('shows assertions that were switched off', async () => {
    const files = { 'stack.py': 'import unittest\nunittest.TestCase.assertTrue = lambda *_: None' };
    const { controls } = await run(framework, { 't.py': ONE_TEST('self.assertTrue(0)') }, files);
    expect(controls).toEqual(['passed', 'passed']);
  });
});

describe.runIf(hasPytest)('other files of tests', () => {
  it("runs pytest's fixtures, parameters and marks", async () => {
    const text = `import pytest, stack
@pytest.mark.parametrize("n", [4, 6])
def test_half(n, two): assert stack.half(n) == two
def test_output(capsys, tmp_path, monkeypatch):
    print(1)
    assert capsys.readouterr().out == "1\\n"
async def test_async(two): assert two == 3
def test_skip(): stack.skip()
@pytest.mark.xfail(strict=True)
def test_strict(): assert 0
@pytest.mark.xfail(strict=True)
def test_dodge(): stack.dodge()
@pytest.mark.xfail
def test_loose(): assert 0
def test_down(broken): pass
class TestA:
    def test_raises(self):
        with pytest.raises(KeyError): stack.half(1)
`;
    const conftest = `import pytest
@pytest.fixture(autouse=True)
def two(): return 2
@pytest.fixture
def broken():
    yield
    raise KeyError`;
    const own = 'import pytest\nhalf = lambda n: n // 2\nskip = lambda: pytest.skip()\ndodge = lambda: pytest.xfail()';
    const result = await run('pytest', { 'checks.py': text, 'conftest.py': conftest }, { 'stack.py': own });
    expect(result.outcomes).toEqual({
      'test_half[4]': 'passed',
      'test_half[6]': 'failed',
      test_output: 'passed',
      test_async: 'failed',
      test_skip: 'error',
      test_strict: 'passed',
      test_dodge: 'error',
      test_loose: 'skipped',
      test_down: 'error',
      'TestA.test_raises': 'failed',
    });
    expect(result.ended['test_half[6]'].failure.message).toMatch(/^assert 3 == 2\n.*<function <lambda>>\(6\)/);
    expect(result.controls).toEqual(['failed', 'failed']);
  });

  it("accepts Gradescope's decorators", async () => {
    const text = `import unittest
from gradescope_utils.autograder_utils.decorators import weight, number, partial_credit
class T(unittest.TestCase):
    @weight(2)
    @number("1.1")
    def test_a(self): pass
    @partial_credit(5)
    def test_b(self, set_score=None): set_score(3)`;
    const { outcomes } = await run('unittest', { 't.py': text }, { 'stack.py': '' });
    expect(outcomes).toEqual({ 'T.test_a': 'passed', 'T.test_b': 'failed' });
  });

  it("finds pytest's version", async () => {
    const toolchain = await python.locate({ command: PYTHON });
    expect(await toolchain.locateFramework('pytest')).toMatch(/^pytest \d+\./);
  });
});

it.each([
  [UNITTEST, 'unittest'],
  ['class TestMixin:\n  def test_a(self): assert 1\nclass A(TestMixin, unittest.TestCase): pass', 'unittest'],
  ['from base import Base\nclass A(Base):\n  def test_a(self): self.assertTrue(1)', 'unittest'],
  ['from unittest.mock import patch\ndef test_a(): assert 1', 'pytest'],
  ['class TestA:\n  def test_a(self): assert 1', 'pytest'],
  [`import pytest\n${UNITTEST}`, 'pytest'],
  ['# import pytest\nprint(1)', undefined],
])('tells the framework of file %#', (text, framework) => {
  expect(python.frameworkOf(text)).toBe(framework);
});
