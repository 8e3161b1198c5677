import { hash as digest } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { SIMILARITY } from '../../messages/class.ts';
import type { Message } from '../../messages/message.ts';
import { countOf } from '../../messages/phrases.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Solution } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import { findBoilerplate, findIdioms } from './common-code.ts';
import type { FingerprintedSource } from './fingerprints.ts';

/** Only hashes are kept, so that the source of a whole class does not have to fit in memory. */
export interface HashedSolution {
  readonly student: string;
  readonly solution: Solution;
  /** The hashes are sorted, and have no duplicates. Those of starter code and boilerplate are left out. */
  readonly hashes: Uint32Array;
  /** Those of `hashes` that are no idiom of the class. */
  readonly rare: Uint32Array;
  /** Digests of the whole text and of its tokens. A solution that was read only in part has none. */
  readonly digests?: { readonly text: string; readonly tokens: string };
}

/** Returns undefined for a solution that cannot be read. */
export type Fingerprinter = (solution: Solution) => FingerprintedSource | undefined;

const MIN_FINGERPRINTS = 4;
/** Two solutions that are only partly alike must share this many rare fingerprints. */
export const ENOUGH_RARE = 12;

/** Hashes the solutions of one problem, and notes what cannot be compared. */
export async function hashSolutions(
  solutions: readonly Solution[],
  read: Fingerprinter,
  note: (text: Message) => void,
  signal: AbortSignal,
): Promise<HashedSolution[]> {
  const readable: Omit<HashedSolution, 'rare'>[] = [];
  const unread: { student: string }[] = [];
  for (const solution of solutions) {
    await setImmediate();
    signal.throwIfAborted();
    const student = studentOf(solution);
    const source = read(solution);
    if (!source) {
      unread.push({ student });
      continue;
    }
    const hashes = Uint32Array.from(new Set(source.fingerprints.map(({ hash }) => hash))).sort();
    const digests = { text: digest('sha256', source.listing), tokens: source.tokenDigest };
    readable.push({ student, solution, hashes, ...(!source.isPartial && { digests }) });
  }

  const languages = [...groupBy(readable, ({ solution }) => solution.language).values()];
  const boilerplate = new Set(languages.flatMap((same) => [...findBoilerplate(same.map(({ hashes }) => hashes))]));
  const own = readable.map(({ hashes }) => hashes.filter((hash) => !boilerplate.has(hash)));
  const idioms = await findIdioms(own, signal);
  const hashed = readable.map((one, index) => {
    const hashes = own[index] ?? one.hashes;
    return { ...one, hashes, rare: hashes.filter((hash) => !idioms.has(hash)) };
  });

  const tell = (apart: readonly { student: string }[], why: typeof SIMILARITY.unread): void => {
    if (apart.length > 0) note(why({ count: countOf(apart.length, 'solution'), ids: namesOf(apart) }));
  };
  if (hashed.filter(({ rare }) => rare.length < ENOUGH_RARE).length > hashed.length / 2)
    note(SIMILARITY.shortProblem());
  if (boilerplate.size >= ENOUGH_RARE) note(SIMILARITY.boilerplate());
  tell(unread, SIMILARITY.unread);
  tell(
    hashed.filter(({ hashes }) => hashes.length < MIN_FINGERPRINTS),
    SIMILARITY.tooShort,
  );
  tell(
    hashed.filter(({ digests }) => !digests),
    SIMILARITY.tooLong,
  );
  return hashed.filter(({ hashes }) => hashes.length >= MIN_FINGERPRINTS);
}

export function studentOf({ student, path }: Solution): string {
  return student ?? path;
}

export function studentsOf(solutions: readonly { readonly student: string }[]): string[] {
  return [...new Set(solutions.map(({ student }) => student))].sort(compareText);
}

export function namesOf(solutions: readonly { readonly student: string }[]): string {
  return studentsOf(solutions).join(', ');
}
