import { expect, it } from 'vitest';
import { filesNamingProblems } from '../../judge/regression/named-files.ts';
import { folderOf, writeFiles } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';
import { repositoryOf } from './repository.ts';

const PROBLEM = sumProblem({}, SUM_CASES.slice(0, 1));
const FILE = '백준/sum.\u2005(A＋B)/A＋B.ts';
const LISTED = { 'judge.yaml': 'solutions: [백준]\n' };
const check = (top: string) => judge(top, ['check', '--base', 'HEAD~1', '--rev', 'HEAD']);

it('names a solution in an unlisted folder, and keeps its past once the folder is listed', async () => {
  const { top, commit } = repositoryOf({ ...PROBLEM, 'solutions/sum/a.ts': RIGHT, [FILE]: RIGHT });
  commit({ [FILE]: WRONG });
  const [unlisted, hook] = await Promise.all([check(top), judge(top, ['hook', 'install'])]);
  expect(unlisted.stdout).toContain(`not judged   '${FILE}'`);
  for (const { stderr } of [unlisted, hook]) expect(stderr).toContain('solutions: [백준]');
  expect(hook.stdout).not.toContain('Every push');
  commit({ ...LISTED, [FILE]: `${WRONG}\n` });
  const listed = await check(top);
  expect([listed.exitCode, listed.stdout]).toEqual([0, expect.stringContaining(`old failure  '${FILE}'`)]);
});

it('has a base whose listed folder did not exist yet, and follows a change of a neighbour', async () => {
  const { top, commit } = repositoryOf({ ...PROBLEM, ...LISTED, 'solutions/sum/old.ts': WRONG });
  commit({ ['백준/sum.ts'.normalize('NFD')]: "import './part';", ['백준/part.ts'.normalize('NFD')]: RIGHT });
  expect((await check(top)).stdout).toContain('Nothing got worse');
  writeFiles(top, { ['백준/part.ts'.normalize('NFD')]: WRONG });
  expect((await judge(top, ['check', '--base', 'HEAD'])).stdout).toMatch(/worse +\S+sum\.ts/);
});

it("takes a contest's folder for a problem's name, and not another site's number or a built copy", () => {
  const repository = { top: folderOf(), gitFolder: '', prefix: '' };
  const paths = ['cf/1850/A.ts', '프로그래머스/1000.js', 'dist/1000.js', 'solutions/1000/a.ts', 'notes.ts'];
  expect(filesNamingProblems(repository, paths, ['1850a', '1000'])).toEqual(['cf/1850/A.ts']);
});

it('names a changed solution whose problem is not committed', async () => {
  const { top, commit } = repositoryOf({ [FILE]: RIGHT });
  commit({ [FILE]: WRONG });
  commit({ ...LISTED, [FILE]: `${WRONG}\n`, 'problems/.gitkeep': '' });
  writeFiles(top, PROBLEM);
  const noWorkspace = judge(top, ['check', '--base', 'HEAD~2', '--rev', 'HEAD~1']);
  for (const { stdout, stderr } of await Promise.all([noWorkspace, check(top)])) {
    expect(stdout + stderr).toMatch(/1 changed file whose problem is not in the commit:\s+백준\/sum/);
    expect(stdout).not.toContain('✓');
  }
});

it('warns only of the changed files among those that lack a problem or a language', async () => {
  const old = Object.fromEntries(
    ['1000.ts', '1001.ts', '1002.ts', '1000.swift'].map((name) => [`백준/${name}`, RIGHT]),
  );
  const late = `백준/${'2178.\u2005미로/미로.ts'.normalize('NFD')}`;
  const { top, commit } = repositoryOf({ ...PROBLEM, ...LISTED, ...old, [FILE]: RIGHT, [late]: RIGHT });
  commit({ [late]: WRONG });
  const pushed = await check(top);
  expect(pushed.stdout + pushed.stderr).toMatch(/Skipped 1 file whose problem[\s\S]*judge\s+new\s+2178/);
  expect(pushed.stdout + pushed.stderr).not.toContain('1000');
  writeFiles(top, { '백준/1001.swift': RIGHT });
  const edited = await judge(top, ['check', '--base', 'HEAD']);
  expect(edited.stdout + edited.stderr).toMatch(/Skipped 1 file of no known language:\s+백준\/1001/);
  expect(edited.stdout + edited.stderr).not.toContain('whose problem');
});

it('takes an unknown commit id for no base', async () => {
  const { top } = repositoryOf({ ...PROBLEM, 'solutions/sum/a.ts': WRONG });
  const { exitCode, stdout, stderr } = await judge(top, ['check', '--base', '1234abcd'.repeat(5)]);
  expect([exitCode, stdout, stderr]).toEqual([
    1,
    expect.stringContaining('no base'),
    expect.stringContaining('force-push'),
  ]);
});
