import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { groupBy } from '../../model/group-by.ts';
import type { Solution } from '../../model/problem.ts';

export interface HashedSolution {
  readonly student: string;
  readonly solution: Solution;
  /** The hashes are sorted, and have no duplicates. */
  readonly hashes: Uint32Array;
}

export interface SolutionMatch {
  readonly left: HashedSolution;
  readonly right: HashedSolution;
  readonly similarity: number;
}

export interface RankedMatches {
  /** The matches that are most important to show come first. */
  readonly ranked: readonly SolutionMatch[];
  /** The number of all similar pairs of students, including those that are not in `ranked`. */
  readonly count: number;
  /** Large sets of solutions that have the same fingerprints. */
  readonly largeSets: readonly (readonly HashedSolution[])[];
}

export const MIN_FINGERPRINTS = 4;

const MIN_SIMILARITY = 0.5;
/** Padding a copy lowers the similarity, but leaves the original inside it. */
const CONTAINED = { share: 0.8, fingerprints: 30 } as const;
const NEAREST_KEPT = 5;
/** Clusters of up to this many solutions are shown in full, before further pairs of a larger cluster. */
const SMALL_CLUSTER = 4;

/** Finds the similar pairs among the solutions of one problem. */
export async function findMatches(
  hashedSolutions: readonly HashedSolution[],
  signal: AbortSignal,
): Promise<RankedMatches> {
  const sets = groupIdentical(hashedSolutions);
  const matches: SolutionMatch[] = [];
  let count = 0;
  for (const [index, set] of sets.entries()) {
    await setImmediate();
    signal.throwIfAborted();
    const shown = set.slice(0, SMALL_CLUSTER);
    matches.push(
      ...shown.flatMap((left, at) => shown.slice(at + 1).flatMap((right) => comparePair(left, right) ?? [])),
    );
    const students = new Set(set.map(({ student }) => student)).size;
    count += (students * (students - 1)) / 2;
    const near = sets.slice(0, index).flatMap((other) => {
      const between = matchesBetween(other, set);
      count += between.length * (isLargeSet(other) ? other.length : 1) * (isLargeSet(set) ? set.length : 1);
      return between;
    });
    matches.push(...near.sort(mostAlikeFirst).slice(0, NEAREST_KEPT));
  }
  return { ranked: smallClustersFirst(matches), count, largeSets: sets.filter(isLargeSet) };
}

export function mostAlikeFirst(a: { similarity: number }, b: { similarity: number }): number {
  return b.similarity - a.similarity;
}

function groupIdentical(hashedSolutions: readonly HashedSolution[]): HashedSolution[][] {
  return [...groupBy(hashedSolutions, ({ hashes }) => hash('sha256', Buffer.from(hashes.buffer))).values()];
}

/** Compares each left solution with each right one. A large set is represented by its first solution. */
function matchesBetween(lefts: readonly HashedSolution[], rights: readonly HashedSolution[]): SolutionMatch[] {
  const few = (set: readonly HashedSolution[]): readonly HashedSolution[] => (isLargeSet(set) ? set.slice(0, 1) : set);
  return few(lefts).flatMap((left) => few(rights).flatMap((right) => comparePair(left, right) ?? []));
}

function isLargeSet(set: readonly HashedSolution[]): boolean {
  return set.length > SMALL_CLUSTER;
}

function comparePair(left: HashedSolution, right: HashedSolution): SolutionMatch | undefined {
  if (left.student === right.student) return undefined;
  const shared = countShared(left.hashes, right.hashes);
  const similarity = (2 * shared) / (left.hashes.length + right.hashes.length);
  const smaller = Math.min(left.hashes.length, right.hashes.length);
  const isContained = shared >= Math.max(CONTAINED.fingerprints, CONTAINED.share * smaller);
  return shared >= MIN_FINGERPRINTS && (similarity >= MIN_SIMILARITY || isContained)
    ? { left, right, similarity }
    : undefined;
}

function countShared(left: Uint32Array, right: Uint32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    const gap = (left[i] ?? 0) - (right[j] ?? 0);
    if (gap === 0) shared++;
    if (gap <= 0) i++;
    if (gap >= 0) j++;
  }
  return shared;
}

/** Matches join solutions into clusters, the most similar first. Matches that only add to a large cluster go last. */
function smallClustersFirst(matches: readonly SolutionMatch[]): SolutionMatch[] {
  const clusters = new Map<HashedSolution, HashedSolution[]>();
  const small: SolutionMatch[] = [];
  const joining: SolutionMatch[] = [];
  const repeating: SolutionMatch[] = [];
  for (const match of matches.toSorted(mostAlikeFirst)) {
    const left = clusters.get(match.left) ?? [match.left];
    const right = clusters.get(match.right) ?? [match.right];
    const cluster = left === right ? left : [...left, ...right];
    if (left !== right) for (const hashed of cluster) clusters.set(hashed, cluster);
    (cluster.length <= SMALL_CLUSTER ? small : left === right ? repeating : joining).push(match);
  }
  return [...small, ...joining, ...repeating];
}
