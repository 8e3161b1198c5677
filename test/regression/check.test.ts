import { readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { folderOf, writeFiles } from '../support/folder.ts';
import { judge, PLAIN_ENV, reportOf } from '../support/judge.ts';
import { READ, RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';
import { repositoryOf, under } from './repository.ts';

const ONE_CASE = sumProblem({}, SUM_CASES.slice(0, 1));
const failsOn = (...firsts: number[]) => `${READ}console.log([${firsts}].includes(a) ? 0 : a + b);\n`;
const check = (cwd: string, ...args: string[]) => judge(cwd, ['check', '--base', 'HEAD', ...args]);
const paste = (cwd: string, stdout: string) =>
  execa('bash', ['-c', stdout.split('\n').at(-1) ?? ''], { cwd, reject: false, env: PLAIN_ENV });

it('judges only what changed, blocks what is new or worse, and leaves the repository alone', async () => {
  const odd = "solutions/sum/it's $새 one.ts";
  const { top, git } = repositoryOf({
    ...sumProblem(),
    ...under('solutions/sum', { 'same.ts': WRONG, 'old.ts': failsOn(1), 'fixed.ts': WRONG, 'gone.ts': RIGHT }),
    ...under('solutions/sum', { 'from.ts': failsOn(-5) }),
    [odd]: failsOn(1),
  });
  git('mv', 'solutions/sum/from.ts', 'solutions/sum/to.ts');
  git('rm', '-q', 'solutions/sum/gone.ts');
  writeFiles(top, { [odd]: failsOn(1, 7654321), 'solutions/sum/old.ts': `${failsOn(1)}// Edited\n` });
  writeFiles(top, { 'solutions/sum/fixed.ts': `${RIGHT}\n`, 'solutions/sum/untracked.ts': 'throw 1;' });
  utimesSync(join(top, 'solutions/sum/same.ts'), 1, 1);
  const index = readFileSync(join(top, '.git/index'));

  const { exitCode, stdout } = await check(top);
  expect(exitCode).toBe(1);
  for (const row of [
    /worse +'\S+it'\\''s/,
    /new failure +\S+untracked/,
    /old failure +\S+old/,
    /old failure +\S+to\.ts/,
  ]) {
    expect(stdout).toMatch(row);
  }
  expect(stdout).toMatch(/fixed +\S+fixed.*removed +\S+gone.*5 judged, 1 unchanged/s);
  expect(readFileSync(join(top, '.git/index'))).toEqual(index);
  expect(readdirSync(top)).not.toContain('reports');
  expect(await paste(top, stdout)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('on case large') });
});

it('sees changes in libraries, links and ignored data, from a sub-folder and past export-ignore', async () => {
  const { top, commit } = repositoryOf({
    '.gitattributes': '* export-ignore\n',
    'data/answer': '3\n',
    'lib/part.ts': RIGHT,
    ...under('[w] s', {
      ...sumProblem({}, [{ input: '1 2', outputFile: 'answer' }]),
      'judge.yaml': 'libraries: [../lib]\n',
      'solutions/sum/a.ts': "import '../../../lib/part';",
    }),
  });
  const root = join(top, '[w] s');
  symlinkSync(join(top, 'data/answer'), join(root, 'testcases/answer'));
  commit();
  expect((await check(root)).stdout).toContain('Nothing changed');
  writeFiles(top, { 'lib/part.ts': WRONG });
  expect((await check(root)).stdout).toMatch(/worse +solutions/);
  writeFiles(top, { 'lib/part.ts': RIGHT, 'data/answer': '4\n' });
  expect((await check(root)).stdout).toMatch(/worse +solutions/);
  rmSync(join(top, 'data/answer'));
  commit({ '.gitignore': 'data/\n' });
  writeFiles(top, { 'data/answer': '4\n' });
  expect((await check(root)).stdout).toMatch(/new failure +solutions/);
});

it('judges --rev and not the working tree, hides hidden data, and reproduces the failure', async () => {
  const { top, git, commit } = repositoryOf({ ...sumProblem(), 'solutions/sum/a.ts': RIGHT });
  git('push', '-qu', 'origin', 'main');
  commit({ 'solutions/sum/a.ts': failsOn(7654321) });
  writeFiles(top, { 'solutions/sum/a.ts': RIGHT });
  const { exitCode, stdout } = await judge(top, ['check', '--rev', 'main', '--redact']);
  expect([exitCode, stdout.includes('origin/main'), stdout.includes('8765432')]).toEqual([1, true, false]);
  expect(await paste(top, stdout)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('8765432') });
  expect(await reportOf(top, ['check'])).toMatchObject({ exitCode: 0, results: [] });
});

it('is not blinded by assume-unchanged, and lists a removed case without blocking', async () => {
  const spec = { scoring: 'each' };
  const { top, git } = repositoryOf({ ...sumProblem(spec), 'solutions/sum/a.ts': failsOn(1) });
  git('update-index', '--assume-unchanged', 'testcases/sum.yaml');
  const { exitCode, stdout } = await check(writeFiles(top, sumProblem(spec, SUM_CASES.slice(0, 2))));
  expect(stdout).toMatch(/old failure.*removed +1 case of problem sum +large/s);
  expect(exitCode).toBe(0);
});

it('confirms a slowdown, which blocks only past --max-slowdown', async () => {
  const { top } = repositoryOf({ ...ONE_CASE, 'solutions/sum/a.ts': RIGHT });
  writeFiles(top, {
    'solutions/sum/a.ts': `while (process.cpuUsage().user < 3e5) for (let i = 0; i < 1e5; i++);\n${RIGHT}`,
  });
  expect(await check(top)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('warning: case sample') });
  expect(await check(top, '--max-slowdown', '1.5')).toMatchObject({ exitCode: 1 });
});

it('never passes a JE, and takes none as an excuse', async () => {
  const broken = { languages: { typescript: { command: '/no/such/node' } } };
  const { top, commit } = repositoryOf({ ...ONE_CASE, 'judge.yaml': broken, 'solutions/sum/a.ts': WRONG });
  commit({ 'judge.yaml': { timeScale: 1 } });
  expect(await check(top, '--base', 'HEAD~')).toMatchObject({ exitCode: 1 });
  expect(await check(top, '--rev', 'HEAD~')).toMatchObject({ exitCode: 3 });
});

it('holds every solution to its expectation without a base, and refuses a bad revision', async () => {
  const files = { ...ONE_CASE, 'solutions/sum/a.ts': WRONG };
  expect(await judge(folderOf(files), ['check'])).toMatchObject({ exitCode: 1 });
  const { top, git } = repositoryOf(files);
  git('checkout', '-q', '--orphan', 'unborn');
  expect(await judge(top, ['check'])).toMatchObject({ exitCode: 1 });
  expect(await judge(top, ['check', '--base=--all'])).toMatchObject({ exitCode: 2 });
});

it('reads a submodule at its commit, and refuses a Git LFS pointer as data', async () => {
  const inner = repositoryOf({ 'sum/a.ts': WRONG });
  const { top, git, commit } = repositoryOf(ONE_CASE);
  git('-c', 'protocol.file.allow=always', 'submodule', 'add', inner.top, 'solutions');
  commit();
  expect((await check(writeFiles(top, { 'solutions/sum/a.ts': RIGHT }))).stdout).toMatch(/fixed +solutions/);
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 2\n`;
  commit({ ...sumProblem({}, [{ input: '1 2', outputFile: 'big' }]), 'testcases/big': pointer });
  const refusal = { exitCode: 2, stderr: expect.stringContaining('Git LFS') };
  expect(await check(top, '--rev', 'HEAD', '--base', 'HEAD~')).toMatchObject(refusal);
});
