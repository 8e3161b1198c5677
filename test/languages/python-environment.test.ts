import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { folderOf, writeFiles } from '../support/folder.ts';
import { reportOf } from '../support/judge.ts';
import { needs, onLinux } from '../support/requirements.ts';

const SITE = 'import site; print(site.getsitepackages()[0])';
const USER_SITE = 'import site; print(site.getusersitepackages())';
const ask = (python: string, code: string, env = {}) =>
  execFileSync(python, ['-c', code], { encoding: 'utf8', env: { ...process.env, ...env } }).trim();

function workspaceWith(solution: string) {
  return folderOf({
    'problems/p.yaml': { limits: { time: '10s', memory: '256MB' } },
    'testcases/p.yaml': { cases: [{ input: '', output: '3' }] },
    'solutions/p/a.py': solution,
  });
}

function activate(prefix: string, ...options: string[]) {
  execFileSync('python3', ['-m', 'venv', '--without-pip', ...options, prefix]);
  return { site: ask(join(prefix, 'bin/python3'), SITE), env: { PATH: `${prefix}/bin:${process.env.PATH}` } };
}

async function verdictOf(root: string, env: object, ...flags: string[]) {
  vi.unstubAllEnvs();
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const [result] = (await reportOf(root, ['run', 'solutions/p/a.py', ...flags])).results;
  return result.verdict === 'RE' ? result.cases[0].stderr : result.verdict;
}

describe.runIf(needs('python3'))("the user's Python environment", () => {
  it('is used, and an edit inside a package is noticed', async () => {
    const root = workspaceWith('from kit.deep import N; print(N)');
    const { site, env } = activate(join(root, '.venv'));
    writeFiles(site, { 'kit/__init__.py': '', 'kit/deep.py': 'N = 3' });
    expect(await verdictOf(root, env)).toBe('AC');
    expect(await verdictOf(root, {})).toMatch(/No module named 'kit'/);
    writeFiles(site, { 'kit/deep.py': 'N = 4' });
    expect(await verdictOf(root, env)).toBe('WA');
  });

  it("includes the user's site, and runs no file of the working folder to find it", async () => {
    const root = writeFiles(workspaceWith('import kit; print(kit.N)'), { 'site.py': 'raise SystemExit(1)' });
    const { env: path } = activate(folderOf(), '--system-site-packages');
    const env = { ...path, PYTHONUSERBASE: folderOf() };
    writeFiles(ask('python3', USER_SITE, env), { 'kit.py': 'N = 3' });
    expect(await verdictOf(root, env)).toBe('AC');
  });

  it.runIf(onLinux).each([[[]], [['--without', 'landlock']]])(
    'can be an editable install of the workspace, whose data stays hidden %j',
    async (flags) => {
      const root = workspaceWith('');
      const secrets = ['testcases/p.yaml', 'solutions/__init__.py', 'answer.py', 'class/ann.py', 'notes.txt'];
      const { site, env } = activate(root);
      writeFiles(site, { 'course.pth': `${root}\n` });
      writeFiles(root, {
        'problems/p.yaml': { limits: { time: '10s', memory: '256MB' }, generator: '../answer.py' },
        'answer.py': 'print(3)',
        'solutions/__init__.py': '',
        'class/ann.py': '',
        'notes.txt': '',
        'kit/__init__.py': '',
        'kit/deep.py': 'N = 1',
        'loose.py': 'N = 2',
        'solutions/p/a.py': `import kit.deep, loose
for path in ${JSON.stringify(secrets.map((path) => join(root, path)))}:
    try: open(path)
    except OSError: continue
    raise Exception("read " + path)
print(kit.deep.N + loose.N)`,
      });
      expect(await verdictOf(root, env, ...flags)).toBe('AC');
      writeFiles(root, { 'kit/deep.py': 'N = 2' });
      expect(await verdictOf(root, env, ...flags)).toBe('WA');
    },
  );
});
