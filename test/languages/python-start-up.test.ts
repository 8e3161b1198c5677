import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openLocalExecutor } from '../../judge/executor/local/local-executor.ts';
import { ToolServer } from '../../judge/executor/local/tool-server.ts';
import { contentOf } from '../../judge/files/content.ts';
import { OUTPUT_FOLDER } from '../../judge/languages/language.ts';
import { python } from '../../judge/languages/python/python.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { folderOf, readText, writeFiles } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { needs, onLinux } from '../support/requirements.ts';
import { inEnglish } from '../support/words.ts';

const LIMITS = { time: '10s', memory: '512MB' };

function venvWith(filesOf: (site: string) => object, ...options: string[]) {
  const prefix = folderOf();
  execFileSync('python3', ['-m', 'venv', '--without-pip', ...options, prefix]);
  const command = join(prefix, 'bin/python3');
  const site = execFileSync(command, ['-c', 'import site; print(site.getsitepackages()[0])']).toString().trim();
  writeFiles(site, filesOf(site));
  return { command, site };
}

function workspaceOf(command: string, programs: Record<string, string>, outputOf: (name: string) => string, more = {}) {
  const files = Object.entries(programs).flatMap(([name, text]) => [
    [`problems/${name}.yaml`, { limits: LIMITS }],
    [`testcases/${name}.yaml`, { cases: [{ input: '', output: outputOf(name) }] }],
    [`solutions/${name}/a.py`, text],
  ]);
  return folderOf({ 'judge.yaml': { languages: { python: { command, ...more } } }, ...Object.fromEntries(files) });
}

async function casesIn(root: string, env = {}) {
  const { results } = JSON.parse((await judge(root, ['run', '--json'], { env })).stdout);
  return Object.fromEntries(results.map((result) => [result.problem, result.cases[0] ?? result]));
}

/** Each program must print under the judge what it prints under a bare Python. */
async function expectAsBare(command: string, programs: Record<string, string>, { flags = [], env = {} } = {}) {
  const bareOutputOf = (name: string) => {
    const cwd = folderOf({ 'a.py': programs[name] });
    return execFileSync(command, ['-B', ...flags, 'a.py'], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  };
  const cases = await casesIn(workspaceOf(command, programs, bareOutputOf, { env, ...(flags[0] && { flags }) }));
  expect(Object.entries(cases).filter(([, { verdict }]) => verdict !== 'AC')).toEqual([]);
  expect(Object.keys(cases)).toHaveLength(Object.keys(programs).length);
}

const finderOf = (name: string, folder: string, add: string) => `import sys, importlib.util
class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name == "${name}": return importlib.util.spec_from_file_location(name, "${folder}/kept/real.py")
def install():
    if Finder not in sys.meta_path: sys.meta_path.${add}Finder)`;

const NAMESPACE_LINE = `import sys, types, os; p = os.path.join(sys._getframe(1).f_locals['sitedir'], 'kept'); \
m = sys.modules.setdefault('space', types.ModuleType('space')); m.__path__ = [p]\n`;

const usualFiles = (site: string) => ({
  'a-slow.pth': 'import slow_kit\n',
  'slow_kit.py': 'import atexit, urllib.parse, collections.abc, tempfile, typing\natexit.register(int)\nN = []',
  'b-more.pth': 'import slow_kit; slow_kit.N.append(1)\n',
  'paths.pth': '# A comment\nlisted\nmissing\nimport sys; sys.path.append(sys.prefix + "/missing")\n',
  'listed/from_path.py': 'N = 2',
  'kept/real.py': 'N = 3',
  'editable.pth': 'import last_finder; last_finder.install()\n',
  'last_finder.py': finderOf('mapped', site, 'append('),
  'distutils-precedence.pth': 'import first_finder; first_finder.install()\n',
  'first_finder.py': finderOf('distutils', site, 'insert(0, '),
  'space-nspkg.pth': NAMESPACE_LINE,
  'alias.pth': 'import sys, from_alias; sys.modules["alias"] = from_alias\n',
  'from_alias.py': 'N = 4',
});

const USUAL_PROGRAMS = {
  names: `import builtins
print(sorted(vars(builtins)), exit, quit, help, copyright, credits, license, sorted(globals()))
exit()
print("not reached")`,
  system: `import sys, os
print([path for path in sys.path if path != sys.path[0]], sys.prefix, sys.exec_prefix, sys.executable, sys.warnoptions)
print(__name__, os.path.basename(__file__), __spec__, len(sys.argv), os.path.samefile(sys.argv[0], __file__))
print(sys._getframe().f_back, sys.getrecursionlimit(), len(sys.path_hooks))`,
  depth: `def dive(n):
    try: return dive(n + 1)
    except RecursionError: return n
print(dive(0))`,
  site: 'import site; print(site.PREFIXES, site.getsitepackages(), type(site.__loader__).__name__)',
  warnings: 'import warnings; print(warnings.filters)',
  path: 'import from_path; print(from_path.N)',
  loaded: 'import slow_kit; print(slow_kit.N, slow_kit.__name__)',
  editable: 'import mapped; print(mapped.N)',
  distutils: 'import distutils; print(distutils.__file__)',
  namespace: 'import space.real; print(space.real.N)',
  alias: 'import alias, from_alias; print(alias is from_alias)',
  submodule: 'import urllib, collections; print(urllib.parse.quote(" "), collections.abc.Sized, hasattr(urllib, "x"))',
  missing: 'import copy, pickle\ntry: import nowhere\nexcept ImportError as error: print(error)',
};

/** For each effect on the whole process: a line of a .pth file, and a program that shows it. */
const EFFECTS = {
  builtin: ['import builtins; builtins.COURSE = 1', 'print(COURSE)'],
  // The judge itself has this variable in tests, and a run does not.
  variable: [
    'import os; os.environ.setdefault("GIT_CONFIG_GLOBAL", "/course")',
    'import os; print(os.environ["GIT_CONFIG_GLOBAL"])',
  ],
  limit: ['import sys; sys.setrecursionlimit(4321)', 'import sys; print(sys.getrecursionlimit())'],
  function: ['import math; math.tau = 6', 'import math; print(math.tau)'],
  method: ['import fractions; fractions.Fraction.x = 1', 'import fractions; print(fractions.Fraction.x)'],
  seed: ['import random; random.seed(1)', 'import random; print(random.random())'],
  precision: ['import decimal; decimal.getcontext().prec = 5', 'import decimal; print(decimal.Decimal(1) / 3)'],
  stream: ['import sys; sys.stdin.reconfigure(errors="ignore")', 'import sys; print(sys.stdin.errors)'],
  module: ['import sys, effects; sys.modules["colorsys"] = effects', 'import colorsys; print(colorsys.__name__)'],
  finder: ['import wave_finder; wave_finder.install()', 'import wave; print(wave.N)'],
  codec: [
    'import codecs; codecs.register(lambda name, c=codecs: c.lookup("utf-8") if name == "ours" else None)',
    'print("a".encode("ours"))',
  ],
  table: ['import html.entities as e; e.html5["x;"] = "y"', 'import html; print(html.unescape("&x;"))'],
  alias: ['import encodings.aliases as a; a.aliases["mine"] = "ascii"', 'print("a".encode("mine"))'],
  list: ['import keyword; keyword.kwlist.append("x")', 'import keyword; print(keyword.kwlist[-1])'],
  reducer: ['import copyreg; copyreg.pickle(range, str)', 'import copyreg; print(range in copyreg.dispatch_table)'],
  beforeImport: ['import stat; stat.X = 1; import bisect', 'import stat; print(stat.X)'],
  level: ['import logging; logging.root.level = 5', 'import logging; print(logging.root.level)'],
  unset: ['import tempfile; tempfile.tempdir = "/course"', 'import tempfile; print(tempfile.tempdir)'],
  hidden: ['import pprint; pprint._x = 1', 'import pprint; print(pprint._x)'],
  defaults: ['import json; json.dumps.__kwdefaults__["indent"] = 1', 'import json; print(json.dumps([1]))'],
  native: ['import csv; csv.field_size_limit(7)', 'import csv; print(csv.field_size_limit())'],
  context: ['import decimal; decimal.BasicContext.prec = 4', 'import decimal; print(decimal.BasicContext.prec)'],
  virtual: ['import numbers; numbers.Real.register(slice)', 'import numbers; print(issubclass(slice, numbers.Real))'],
  buffering: [
    'import sys; sys.stdout.reconfigure(line_buffering=True)',
    'import sys; print(sys.stdout.line_buffering)',
  ],
  banned: ['import sys; sys.modules["banned"] = None', 'try: import banned\nexcept ImportError as error: print(error)'],
};

describe.runIf(needs('python3'))("Python's start", () => {
  it.each([[[]], [['--system-site-packages']]])('is that of a bare Python in a venv %j', async (options) => {
    await expectAsBare(venvWith(usualFiles, ...options).command, USUAL_PROGRAMS);
  });

  it('is that of a bare Python outside a venv', async () => {
    const command = execFileSync('python3', ['-c', 'import os, sys; print(os.path.realpath(sys.executable))']);
    const { names, system, depth, site } = USUAL_PROGRAMS;
    await expectAsBare(command.toString().trim(), { names, system, depth, site });
  });

  it('keeps what a line does to the whole process, and runs no other line', async () => {
    const { command } = venvWith((site) => ({
      ...usualFiles(site),
      ...Object.fromEntries(Object.entries(EFFECTS).map(([name, [line]]) => [`z-${name}.pth`, line])),
      'effects.py': '',
      'banned.py': '',
      'wave_finder.py': finderOf('wave', site, 'insert(0, '),
    }));
    await expectAsBare(command, Object.fromEntries(Object.entries(EFFECTS).map(([name, [, text]]) => [name, text])));
    const loaded = 'import sys, copy, json, from_path; print("slow_kit" in sys.modules)';
    expect(await casesIn(workspaceOf(command, { loaded }, () => 'False'))).toMatchObject({ loaded: { verdict: 'AC' } });
  });

  it("prefers a solution's own module to one that a line loads", async () => {
    const root = workspaceOf(venvWith(usualFiles).command, { p: 'import slow_kit; print(slow_kit.N)' }, () => 'own');
    writeFiles(root, {
      'lib/slow_kit.py': 'N = "own"',
      'judge.yaml': { ...JSON.parse(readText(root, 'judge.yaml')), libraries: ['lib'] },
    });
    expect((await casesIn(root)).p.verdict).toBe('AC');
  });

  it("asks a line's finder about a solution's own modules", async () => {
    const { command } = venvWith((site) => ({
      ...usualFiles(site),
      'own.pth': 'import own_finder; own_finder.install()',
      'own_finder.py': finderOf('helper', site, 'insert(0, '),
    }));
    const root = workspaceOf(command, { p: 'import helper; print(helper.N)' }, () => '3');
    writeFiles(root, {
      'lib/helper.py': 'N = "own"',
      'judge.yaml': { ...JSON.parse(readText(root, 'judge.yaml')), libraries: ['lib'] },
    });
    expect((await casesIn(root)).p.verdict).toBe('AC');
  });

  it('gives a line the working folder of each run', async () => {
    const { command } = venvWith(() => ({ 'here.pth': 'import os, sys; sys.path.append(os.getcwd() + "/lib")' }));
    await expectAsBare(command, { p: 'import os, sys; print(os.getcwd() + "/lib" in sys.path)' });
  });

  it('does not hang when a thread imports a module that a line needs', async () => {
    const { command } = venvWith(() => ({ 'kit.pth': 'import kit', 'kit.py': 'import asyncio' }));
    const threads = `import sys, threading, time
threading.Thread(target=__import__, args=["asyncio"]).start()
while "asyncio" not in sys.modules: time.sleep(0.001)
import kit
print(1)`;
    await expectAsBare(command, { threads });
  });

  it("runs no file of the judge's working folder while it asks Python about itself", async () => {
    const root = workspaceOf('python3', { p: 'print(1)' }, () => '1', { flags: ['-u'] });
    const names = ['linecache', 'site', 'os', 'traceback', '_pytest'];
    writeFiles(root, Object.fromEntries(names.map((name) => [`${name}.py`, 'import posix; posix._exit(1)'])));
    expect((await casesIn(root)).p.verdict).toBe('AC');
  });

  it("obeys the user's flags and variables", async () => {
    const { command, site } = venvWith((site) => ({
      ...usualFiles(site),
      'own/sitecustomize.py': 'import builtins; builtins.OWN = 1',
      'when.pth': 'import os, builtins; "COURSE" in os.environ and setattr(builtins, "COURSE", 1)',
    }));
    const { names, warnings, editable } = USUAL_PROGRAMS;
    await expectAsBare(command, { names, editable }, { flags: ['-I'] });
    await expectAsBare(command, { names: 'print("exit" in dir(__builtins__))' }, { flags: ['-S'] });
    await expectAsBare(command, { warnings, editable }, { flags: ['-Werror::UserWarning'] });
    await expectAsBare(command, { names, editable }, { env: { PYTHONPATH: join(site, 'own') } });
    await expectAsBare(command, { names, warnings }, { env: { COURSE: '1', PYTHONWARNINGS: 'error' } });
  });

  it('gives the traceback and the exit code of a bare Python', async () => {
    const { command } = venvWith(usualFiles);
    const programs = { raises: 'def f(): import nowhere\nf()', quits: 'quit(3)' };
    const { raises, quits } = await casesIn(workspaceOf(command, programs, () => ''));
    const cwd = folderOf({ 'a.py': programs.raises });
    const { stderr } = spawnSync(command, ['a.py'], { cwd, encoding: 'utf8' });
    expect(raises.stderr.trim()).toBe(stderr.replaceAll(`${cwd}/`, '').trim());
    expect(quits).toMatchObject({ verdict: 'RE', message: expect.stringContaining('3') });
  });

  it('follows a .pth file that is added, changed and removed', async () => {
    const { command, site } = venvWith(() => ({}));
    const root = workspaceOf(command, { p: 'print(COURSE)' }, () => '1');
    const verdicts = [];
    for (const value of [undefined, 1, 2, undefined]) {
      rmSync(join(site, 'course.pth'), { force: true });
      writeFiles(site, {
        'course.pth': value && 'import kit',
        'kit.py': `import builtins; builtins.COURSE = ${value}`,
      });
      verdicts.push((await casesIn(root)).p.verdict);
    }
    expect(verdicts).toEqual(['RE', 'AC', 'WA', 'RE']);
  });

  it('reaches the processes that an unconfined program starts', async () => {
    const { command } = venvWith(usualFiles);
    const text = `import multiprocessing, subprocess, sys
def work(_): return __import__("mapped").N, str(exit)[:8]
if __name__ == "__main__":
    for method in ("fork", "spawn"):
        with multiprocessing.get_context(method).Pool(1) as pool: print(*pool.map(work, [0])[0], flush=True)
    subprocess.run([sys.executable, "-c", "import mapped, warnings; print(mapped.N, warnings.warn.__name__)"])`;
    const { argv, env } = (await buildAll(command, [{ 'a.py': text }])).commands[0];
    const { stdout } = spawnSync(argv[0], argv.slice(1), { env, encoding: 'utf8', timeout: 20_000 });
    expect(stdout).toBe('3 Use exit\n3 Use exit\n3 warn\n');
  });

  it('can start in a Python that cannot read its bytecode, as one that a program starts may be', async () => {
    const { argv, env } = (await buildAll('python3', [{ 'a.py': 'import warnings; print(warnings.warn.__name__)' }]))
      .commands[0];
    const folder = env.PYTHONPATH.split(':')[0];
    const compiled = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.pyc'));
    const run = (...flags) => spawnSync(argv[0], [...flags, ...argv.slice(1)], { env, encoding: 'utf8' });
    expect(run('-v').stderr).toContain(`code object from '${join(folder, compiled[0])}'`);
    writeFiles(folder, { [compiled[0]]: 'of another version' });
    expect(run()).toMatchObject({ stdout: 'warn\n', stderr: '' });
  });

  it('compiles with the hash seed of a run, which orders a set before Python 3.11', async () => {
    const build = (await python.locate({})).build;
    const source = { language: 'python', entry: 'a.py', files: {}, libraries: [] };
    const run = async ({ argv, env }) => {
      const flags = argv.slice(1, argv.indexOf('-c'));
      throw execFileSync(argv[0], [...flags, '-c', 'import sys; print(sys.flags.hash_randomization)'], {
        env,
      }).toString();
    };
    await expect(build({ source, folder: folderOf(), texts: new Map(), run })).rejects.toBe('0\n');
  });

  it('builds deep code alike in the first build and in later ones', async () => {
    const executor = await openLocalExecutor(openWorkspace(folderOf({ 'judge.yaml': {} })).settings, { jobs: 1 });
    onTestFinished(() => executor.close());
    const [tooDeep, deep] = [`a = ${'-'.repeat(20_000)}1`, `def f(x):\n if x: pass\n${' elif x: pass\n'.repeat(1200)}`];
    const errors = [];
    for (const text of [tooDeep, deep, tooDeep, 'a = 1\nb = 2\n# \0\n', deep]) {
      const callee = { kind: 'function', name: 'f' };
      const source = { language: 'python', entry: 'a.py', files: { 'a.py': contentOf(text) }, libraries: [], callee };
      errors.push(inEnglish((await executor.build({ source }, new AbortController().signal)).compileError));
    }
    expect(errors[0]).toMatch(/^a\.py:1: (Memory|Recursion)Error: \w/);
    expect(errors).toEqual([errors[0], undefined, errors[0], expect.stringContaining('null bytes'), undefined]);
  });

  it('takes at most one process for each build, once the first build has done what all share', async () => {
    const students = [1, 2, 3].map((n) => ({ 'a.py': `def add(a, b): return ${n}` }));
    const file = (text: string) => ({ entry: 't.py', files: { 't.py': contentOf(text) } });
    const suite = { ...file('import a'), framework: 'unittest', solutionName: 'a.py' };
    expect((await buildAll('python3', students)).counts).toEqual([2, 1, 1]);
    expect((await buildAll('python3', students, { callee: { kind: 'function', name: 'add' } })).counts).toEqual([
      2, 1, 1,
    ]);
    expect((await buildAll('python3', students, { driver: file('import solution') })).counts).toEqual([3, 1, 1]);
    expect((await buildAll('python3', students, { suite })).counts).toEqual([3, 1, 1]);
  });

  it.runIf(needs('Linux', onLinux))(
    'leaves later builds to one Python, which a syntax error does not end',
    async () => {
      const [serve, start] = [vi.spyOn(ToolServer.prototype, 'serve'), vi.spyOn(ToolServer, 'start')];
      onTestFinished(() => vi.restoreAllMocks());
      const executor = await openLocalExecutor(openWorkspace(folderOf({ 'judge.yaml': {} })).settings, { jobs: 1 });
      onTestFinished(() => executor.close());
      const errors = [];
      for (const text of ['a = 1', 'a = 2', 'def f(:', 'def f(): return deque()']) {
        const callee = { kind: 'function', name: 'f', siteNames: true };
        const source = { language: 'python', entry: 'a.py', files: { 'a.py': contentOf(text) }, libraries: [], callee };
        errors.push(inEnglish((await executor.build({ source }, new AbortController().signal)).compileError));
      }
      expect(errors).toEqual([undefined, undefined, expect.stringMatching(/^a\.py:1: SyntaxError/), undefined]);
      // The echo program is built after the syntax error.
      expect(serve.mock.settledResults.map(({ value }) => value)).toEqual([true, false, true, true]);
      expect(start).toHaveBeenCalledOnce();
    },
  );
});

/** Builds each set of files with one toolchain, and counts the processes of each build. */
async function buildAll(command: string, students: Record<string, string>[], more = {}) {
  const toolchain = await python.locate({ command });
  await toolchain.prepareRuns();
  const [commands, counts] = [[], []];
  for (const texts of students) {
    const folder = folderOf();
    const files = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, contentOf(text)]));
    const source = { language: 'python', entry: 'a.py', files, libraries: [], ...more };
    let count = 0;
    const run = async ({ argv: [tool, ...rest] }) => {
      count += 1;
      return { ok: true, output: execFileSync(tool, rest, { cwd: folder, encoding: 'utf8' }) };
    };
    const main = await toolchain.build({ source, folder, texts: new Map(Object.entries(texts)), run });
    commands.push(toolchain.command({ folder: join(folder, OUTPUT_FOLDER), program: { ...source, main } }));
    counts.push(count);
  }
  return { commands, counts };
}
