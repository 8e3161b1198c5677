import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { isUntouched } from '../../judge/regression/git/untouched.ts';
import { folderOf, writeFiles } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';
import { repositoryOf, under } from './repository.ts';

const ONE_CASE = sumProblem({}, SUM_CASES.slice(0, 1));
const check = (cwd: string, ...args: string[]) => judge(cwd, ['check', '--base', 'HEAD', ...args]);

it("reads a commit's own library by an absolute path, and data from outside the repository", async () => {
  const data = folderOf({ answer: '3\n' });
  const { top, commit } = repositoryOf({ 'lib/part.ts': RIGHT, 'ws/solutions/sum/a.ts': "import 'part';" });
  const cases = [{ input: '1 2', outputFile: relative(join(top, 'ws/testcases'), join(data, 'answer')) }];
  commit(under('ws', { ...sumProblem({}, cases), 'judge.yaml': { libraries: [join(top, 'lib')] } }));
  writeFiles(top, { 'lib/part.ts': WRONG });
  expect((await check(join(top, 'ws'))).stdout).toMatch(/worse +solutions/);
});

it.each([
  ['a library behind a link', () => ({ 'judge.yaml': 'libraries: [lib]' })],
  ['an absolute library', (top) => ({ 'judge.yaml': `libraries:\n- ${top}/node_modules` })],
  ['absolute data', (top) => ({ 'testcases/sum.yaml': `inputFile: "${top}/node_modules/x"` })],
  ['data named in UTF-16', () => ({ 'testcases/sum.yaml': Buffer.from('\ufeffinputFile: ../../x', 'utf16le') })],
])('does not pass over a change to %s', (name, filesOf) => {
  const { top, git, commit } = repositoryOf({ 'node_modules/x': '1', ...under('ws', ONE_CASE) });
  const repository = { top, gitFolder: join(top, '.git'), prefix: 'ws/' };
  const isPassedOver = () => isUntouched(repository, { base: { name: '', commit: git('rev-parse', 'HEAD').stdout } });
  writeFiles(top, { 'node_modules/x': '2' });
  expect(isPassedOver()).toBe(true);
  if (name.includes('link')) symlinkSync('../node_modules', join(top, 'ws/lib'));
  commit(under('ws', filesOf(top)));
  writeFiles(top, { 'node_modules/x': '3' });
  expect(isPassedOver()).toBe(false);
});

it('keeps the past of a renamed solution that is named alone', async () => {
  const { top, git } = repositoryOf({ ...ONE_CASE, 'solutions/sum/a.ts': WRONG });
  git('mv', 'solutions/sum/a.ts', 'solutions/sum/b.ts');
  const { exitCode, stdout } = await check(top, 'solutions/sum/b.ts');
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('old failure')]);
});
