import { chmodSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { findExecutable } from '../../judge/files/paths.ts';
import { folderOf, readText, writeFiles } from '../support/folder.ts';
import { JUDGE, judge } from '../support/judge.ts';
import { RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';
import { gitIn, repositoryOf, under } from './repository.ts';

const workspace = (source: string) => ({ ...sumProblem({}, SUM_CASES.slice(0, 1)), 'solutions/sum/a.ts': source });
const hook = (cwd: string, verb: string) => judge(cwd, ['hook', verb]);
const blocked = { exitCode: 1, all: expect.stringContaining('Check failed') };

it('judges each pushed ref against what the remote has', async () => {
  const { top, git, commit } = repositoryOf(workspace(WRONG));
  await hook(top, 'install');
  const bare = gitIn(top, { PATH: `${dirname(findExecutable('git') ?? '')}:/usr/bin:/bin` });
  expect(bare('push', 'origin', 'main')).toMatchObject(blocked);
  git('push', '--no-verify', 'origin', 'main');
  commit({ 'README.md': 'Words' });
  git('tag', '-am', 'One', 'v1');
  expect(git('push', 'origin', 'main:topic', 'v1').exitCode).toBe(0);
  commit({ 'solutions/sum/b.ts': WRONG });
  expect(git('push', 'origin', ':topic', 'main')).toMatchObject(blocked);
  expect(git('push', 'origin', ':topic').exitCode).toBe(0);
  expect(git('push', 'origin', 'v1').exitCode).toBe(0);
});

it('guards several workspaces, from a linked worktree too, and uninstalls each', async () => {
  const { top, git } = repositoryOf({ ...under("a's", workspace(RIGHT)), ...under('b', workspace(WRONG)) });
  for (const name of ["a's", 'b', 'b']) await hook(join(top, name), 'install');
  const linked = join(folderOf(), 'linked');
  git('worktree', 'add', linked);
  expect(gitIn(linked)('push', 'origin', 'HEAD')).toMatchObject(blocked);
  await hook(join(top, 'b'), 'uninstall');
  expect(git('push', 'origin', 'main')).toMatchObject({
    exitCode: 0,
    all: expect.stringContaining('Nothing got worse'),
  });

  const gate = join(top, '.git/judge-pre-push');
  writeFileSync(gate, readText(gate).replace(JUDGE, '/moved/judge.js'));
  expect(git('push', 'origin', 'main:other')).toMatchObject({ exitCode: 1, all: expect.stringContaining('again') });
  await hook(join(top, "a's"), 'uninstall');
  expect([gate, join(top, '.git/hooks/pre-push')].filter(existsSync)).toEqual([]);
});

it('leaves another hook alone', async () => {
  const { top } = repositoryOf(workspace(RIGHT));
  writeFiles(top, { '.git/hooks/pre-push': '#!/bin/sh\necho mine\n' });
  expect(await hook(top, 'install')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('judge_gate') });
  await hook(top, 'uninstall');
  expect(readText(top, '.git/hooks/pre-push')).toBe('#!/bin/sh\necho mine\n');
});

it("joins husky's script, which still gets the refs", async () => {
  const stub = '#!/bin/sh\nsh -e .husky/pre-push "$@"\n';
  const { top, git } = repositoryOf({
    ...workspace(RIGHT),
    '.husky/pre-push': 'cat > refs\n',
    '.husky/_/pre-push': stub,
  });
  chmodSync(join(top, '.husky/_/pre-push'), 0o755);
  git('config', 'core.hooksPath', '.husky/_');
  await hook(top, 'install');
  expect(readText(top, '.husky/pre-push')).not.toContain(JUDGE);
  expect(git('push', 'origin', 'main').all).toContain('Nothing got worse');
  expect(readText(top, 'refs')).toMatch(/^refs\/heads\/main \w+ refs\/heads\/main 0+\n$/);
  await hook(top, 'uninstall');
  expect(readText(top, '.husky/pre-push')).toBe('cat > refs\n');
  expect(git('status', '--porcelain', '.husky/pre-push').stdout).toBe('');
});

it("adds a script to lefthook's file, and takes it out again", async () => {
  const config = '# Ours\npre-commit:\n  commands:\n    lint:\n      run: "true"\n';
  const { top } = repositoryOf({ ...workspace(RIGHT), 'lefthook.yml': config });
  await hook(top, 'install');
  expect(parse(readText(top, 'lefthook.yml'))['pre-push'].scripts['judge-check.sh'].use_stdin).toBe(true);
  expect(readText(top, '.lefthook/pre-push/judge-check.sh')).toContain('judge-pre-push');
  await hook(top, 'uninstall');
  expect(readText(top, 'lefthook.yml')).toBe(config);
});

it('shares a hooks folder with other repositories', async () => {
  const shared = folderOf();
  const [first, second] = [repositoryOf(workspace(WRONG)), repositoryOf(workspace(WRONG))];
  for (const { top, git } of [first, second]) {
    git('config', 'core.hooksPath', shared);
    await hook(top, 'install');
  }
  await hook(first.top, 'uninstall');
  expect(first.git('push', 'origin', 'main').exitCode).toBe(0);
  expect(second.git('push', 'origin', 'main')).toMatchObject(blocked);
  await hook(second.top, 'uninstall');
  expect(readdirSync(shared)).toEqual([]);
});
