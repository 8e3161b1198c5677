import { execaSync } from 'execa';
import { type Files, folderOf, writeFiles } from '../support/folder.ts';
import { PLAIN_ENV } from '../support/judge.ts';

const AUTHOR = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];

export function gitIn(cwd: string, env: NodeJS.ProcessEnv = {}) {
  const options = { cwd, reject: false, all: true, env: { ...PLAIN_ENV, ...env } } as const;
  return (...args: string[]) => execaSync('git', [...AUTHOR, ...args], options);
}

/** A repository with these files in one commit, and an empty remote named origin. */
export function repositoryOf(files: Files) {
  const [top, remote] = [folderOf(), folderOf()];
  const git = gitIn(top);
  const commit = (changes: Files = {}) => {
    writeFiles(top, changes);
    git('add', '-A');
    git('commit', '--allow-empty', '-qm', 'Change');
  };
  git('init', '-qb', 'main');
  git('init', '-q', '--bare', '-b', 'main', remote);
  git('remote', 'add', 'origin', remote);
  commit(files);
  return { top, remote, git, commit };
}

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, data]) => [`${folder}/${path}`, data]));
}
