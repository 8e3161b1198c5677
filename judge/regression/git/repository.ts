import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { realPathOf } from '../../files/paths.ts';

export interface Repository {
  /** The real, absolute path of the working tree's top folder. */
  readonly top: string;
  readonly gitFolder: string;
  /** The path from the top folder to the workspace. It is empty or ends with a slash. */
  readonly prefix: string;
}

interface GitOptions {
  readonly input?: string | Buffer;
  readonly env?: NodeJS.ProcessEnv;
}

/**
 * Environment variables that git must not inherit. Git sets the first three for a hook, and they are right only in the
 * hook's working folder. The others change how git reads a path.
 */
const DROPPED = /^GIT_(DIR|WORK_TREE|INDEX_FILE|(LITERAL|GLOB|NOGLOB|ICASE)_PATHSPECS)$/;

/** The repository that holds `root`, which need not exist on the branch that is checked out. */
export function findRepository(root: string): Repository | undefined {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  const env = GIT_DIR && GIT_WORK_TREE ? { GIT_DIR: resolve(GIT_DIR), GIT_WORK_TREE: resolve(GIT_WORK_TREE) } : {};
  let folder = root;
  while (!existsSync(folder)) folder = dirname(folder);
  const { status, stdout } = spawnGit(folder, ['rev-parse', '--show-toplevel', '--absolute-git-dir'], env);
  const [shownTop, gitFolder] = status === 0 ? stdout.toString().split('\n') : [];
  const top = shownTop && realPathOf(shownTop);
  if (!top || !gitFolder) return undefined;
  const path = relative(top, resolve(realPathOf(folder) ?? folder, relative(folder, root))).replaceAll(sep, '/');
  return { top, gitFolder, prefix: path && `${path}/` };
}

/** Returns git's output without the last line break, or undefined if git fails. */
export function askGit(repository: Repository, args: readonly string[], options: GitOptions = {}): string | undefined {
  const { status, stdout } = spawnIn(repository, args, options);
  return status === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
}

/** Runs a git command that should succeed, and throws if it fails. */
export function runGit(repository: Repository, args: readonly string[], options: GitOptions = {}): Buffer {
  const { status, stdout, stderr, error } = spawnIn(repository, args, options);
  if (status === 0) return stdout;
  const cause = error?.message ?? stderr.toString().trim();
  throw Object.assign(new Error(`git could not read the repository: ${cause}`), { syscall: 'git' });
}

/** The records that a call with `-z` prints. */
export function listGit(repository: Repository, args: readonly string[]): string[] {
  return runGit(repository, args).toString().split('\0').filter(Boolean);
}

/** Like `listGit`, but git works while the caller does. It gives undefined if git fails. */
export function listGitMeanwhile(
  { top, gitFolder }: Repository,
  args: readonly string[],
): Promise<string[] | undefined> {
  const env = environmentWith({ GIT_DIR: gitFolder, GIT_WORK_TREE: top });
  return new Promise((resolve) => {
    execFile('git', args, { cwd: top, env, maxBuffer: Number.POSITIVE_INFINITY }, (error, stdout) =>
      resolve(error ? undefined : stdout.split('\0').filter(Boolean)),
    );
  });
}

/** The commit that a revision names, through any tags. */
export function commitOf(repository: Repository, revision: string): string | undefined {
  const verify = (name: string): string | undefined =>
    askGit(repository, ['rev-parse', '--quiet', '--verify', '--end-of-options', name]);
  // In `:/words`, git would read the suffix `^{commit}` as part of the search text.
  const object = revision.startsWith(':/') ? verify(revision) : revision;
  const commit = object && verify(`${object}^{commit}`);
  return commit && /^[0-9a-f]+$/.test(commit) ? commit : undefined;
}

type Spawned = ReturnType<typeof spawnSync> & { readonly stdout: Buffer };

function spawnIn({ top, gitFolder }: Repository, args: readonly string[], { env, input }: GitOptions): Spawned {
  return spawnGit(top, args, { GIT_DIR: gitFolder, GIT_WORK_TREE: top, ...env }, input);
}

/** This avoids execa, whose loading takes longer than the whole check of an unchanged workspace should. */
function spawnGit(cwd: string, args: readonly string[], own: NodeJS.ProcessEnv, input?: string | Buffer): Spawned {
  return spawnSync('git', args, { cwd, env: environmentWith(own), input, maxBuffer: Number.POSITIVE_INFINITY });
}

function environmentWith(own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !DROPPED.test(name)));
  return { ...inherited, GIT_OPTIONAL_LOCKS: '0', ...own };
}
