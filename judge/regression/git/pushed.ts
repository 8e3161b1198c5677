import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { CHECKING } from '../../messages/runs.ts';
import { NO_COMMIT, type Range, type Revision } from './range.ts';
import { askGit, commitOf, type Repository } from './repository.ts';

interface Remote {
  /** The remote's name, or its URL if the push names no remote. */
  readonly name: string;
  readonly url: string;
}

/** Turns git's input to a pre-push hook into ranges to check. A deleted ref, or a tag of a blob, gives no range. */
export function pushedRanges(repository: Repository, lines: string, remote: Remote): Range[] {
  // The local ref is as the user typed it, and may hold spaces.
  const updates = [...lines.matchAll(/ ([0-9a-f]{40,}) (\S+) ([0-9a-f]{40,})\r?$/gm)];
  const theirs = updates.map(([, , , oid = '']) => oid);
  const ranges = updates.flatMap(([, oid = '', ref = '', remoteOid = '']): Range[] => {
    const commit = NO_COMMIT.test(oid) ? undefined : commitOf(repository, oid);
    if (!commit) return [];
    const rev = { commit, name: ref.replace(/^refs\/(heads|tags)\//, '') };
    const replaced = NO_COMMIT.test(remoteOid) ? undefined : commitOf(repository, remoteOid);
    const base = replaced ? { commit: replaced, name: 'the remote' } : lastShared(repository, commit, remote, theirs);
    const isUnknown = !replaced && !NO_COMMIT.test(remoteOid);
    const warning = isUnknown ? CHECKING.unknownReplaced({ commit: remoteOid.slice(0, 7) }) : undefined;
    return [base ? { rev, base, warning } : { rev, noBase: 'the remote has none of this history', warning }];
  });
  return [...new Map(ranges.map((range) => [`${range.rev?.commit} ${range.base?.commit}`, range])).values()];
}

/** Finds the last commit shared with the remote. It is the base of a new ref, or of one whose old commit is absent. */
function lastShared(
  repository: Repository,
  rev: string,
  remote: Remote,
  oids: readonly string[],
): Revision | undefined {
  const input = [...oids, ...tipsOf(repository, remote)].map((oid) => `${oid}^{commit}\n`).join('');
  const found = askGit(repository, ['cat-file', '--batch-check=%(objectname)'], { input }) ?? '';
  const known = [...new Set(found.match(/^[0-9a-f]+$/gm))];
  const commit = known.length > 0 ? askGit(repository, ['merge-base', rev, ...known]) : undefined;
  return commit ? { commit, name: 'the remote' } : undefined;
}

/** Lists a remote's commits. Only a local remote is asked: another may need a password, so its last fetch is used. */
function tipsOf(repository: Repository, { name, url }: Remote): string[] {
  const isLocal = url.startsWith('file://') || (url !== '' && existsSync(resolve(repository.top, url)));
  const listing = isLocal
    ? askGit(repository, ['ls-remote', '--heads', '--tags', '--', url])
    : askGit(repository, ['for-each-ref', '--format=%(objectname)', `refs/remotes/${name || 'origin'}/`]);
  return listing?.match(/^[0-9a-f]+/gm) ?? [];
}
