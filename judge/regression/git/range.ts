import type { Message } from '../../messages/message.ts';
import { CHECKING } from '../../messages/runs.ts';
import { word } from '../../messages/words.ts';
import { InputError } from '../../model/diagnostic.ts';
import { askGit, commitOf, type Repository } from './repository.ts';

export interface Revision {
  readonly commit: string;
  /** The name that messages use for the commit. */
  readonly name: string;
}

/** The two versions that a check compares. Without `rev`, the new version is the working tree. */
export interface Range {
  readonly rev?: Revision;
  readonly base?: Revision;
  /** Why there is no base. */
  readonly noBase?: string;
  /** Says that the base is not the one that was asked for. */
  readonly warning?: Message;
}

export interface RangeFlags {
  readonly rev?: string;
  /** False for `--no-base`. */
  readonly base?: string | false;
}

/** Git and GitHub write an id of zeros for a ref that does not exist. */
export const NO_COMMIT = /^0{40,}$/;

const COMMIT_ID = /^[0-9a-f]{7,64}$/i;

export function rangeOf(repository: Repository | undefined, flags: RangeFlags): Range {
  if (!repository) {
    if (flags.rev || flags.base) throw new InputError('--rev and --base need git, which finds no repository here.');
    return { noBase: 'git finds no repository here' };
  }
  const rev = flags.rev ? revisionOf(repository, flags.rev, '--rev') : undefined;
  if (flags.base === false || NO_COMMIT.test(flags.base ?? '')) return { rev, noBase: 'none was asked for' };
  // After a force-push, CI names a commit that no clone has. A name that is not an id is more likely mistyped.
  if (flags.base && COMMIT_ID.test(flags.base) && !commitOf(repository, flags.base)) {
    const cause = isShallow(repository) ? CHECKING.shallow() : CHECKING.forcePushed();
    const warning = CHECKING.unknownBase({ base: flags.base, cause });
    return { rev, noBase: 'the base commit is unknown', warning };
  }
  if (flags.base) return { rev, base: revisionOf(repository, flags.base, '--base') };
  return { rev, ...defaultBase(repository, rev) };
}

function revisionOf(repository: Repository, name: string, flag: string): Revision {
  const commit = commitOf(repository, name);
  if (commit) return { commit, name };
  const fix = isShallow(repository) ? word(CHECKING.shallow()) : 'Check the name, or fetch it.';
  throw new InputError(`${flag}: "${name}" is no commit of this repository. ${fix}`);
}

function defaultBase(repository: Repository, rev: Revision | undefined): Omit<Range, 'rev'> {
  let unrelated: string | undefined;
  for (const ref of candidates(repository, rev)) {
    const name = askGit(repository, ['rev-parse', '--verify', '--quiet', '--abbrev-ref', '--end-of-options', ref]);
    if (!name) continue;
    const commit = askGit(repository, ['merge-base', '--end-of-options', rev?.commit ?? 'HEAD', ref]);
    if (commit) return { base: { commit, name } };
    unrelated ??= name;
  }
  if (isShallow(repository)) return { noBase: 'this clone is too shallow to hold one' };
  return { noBase: unrelated ? `no history is shared with ${unrelated}` : 'there is no upstream or remote branch' };
}

/** Yields the upstream, then each remote's default branch. Only a clone records that, so usual names are tried too. */
function* candidates(repository: Repository, rev: Revision | undefined): Generator<string> {
  const ref = rev && askGit(repository, ['rev-parse', '--verify', '--quiet', '--symbolic-full-name', rev.name]);
  yield `${ref?.startsWith('refs/heads/') ? ref.slice('refs/heads/'.length) : ''}@{upstream}`;
  const remotes = askGit(repository, ['remote'])?.split('\n').filter(Boolean) ?? [];
  for (const remote of remotes.sort((a, b) => Number(b === 'origin') - Number(a === 'origin'))) {
    for (const branch of ['HEAD', 'main', 'master']) yield `refs/remotes/${remote}/${branch}`;
  }
}

function isShallow(repository: Repository): boolean {
  return askGit(repository, ['rev-parse', '--is-shallow-repository']) === 'true';
}
