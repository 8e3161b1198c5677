import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { groupBy } from '../../model/group-by.ts';
import { overlapOf } from './common-code.ts';
import { ENOUGH_RARE, type HashedSolution } from './hashed-solutions.ts';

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

const MIN_SIMILARITY = 0.5;
/** Padding a copy lowers the similarity, but leaves the original inside it. */
const CONTAINED = { share: 0.8, fingerprints: 30 } as const;
/** The more alike two solutions are, the fewer rare fingerprints they need. */
const CLOSE = { similarity: 0.8, rare: 8 } as const;
/** A whole copy with this many fingerprints is listed even if it is made of idioms. */
const WHOLE_COPY = 16;
/** It needs only this many if its names, comments and layout are the same too. */
const SAME_TEXT = 8;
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
  const largeSets: HashedSolution[][] = [];
  let count = 0;
  for (const [index, set] of sets.entries()) {
    await setImmediate();
    signal.throwIfAborted();
    const shown = set.slice(0, SMALL_CLUSTER);
    const within = shown.flatMap((left, at) => shown.slice(at + 1).flatMap((right) => comparePair(left, right) ?? []));
    matches.push(...within);
    if (within.length > 0 && isLargeSet(set)) largeSets.push(set);
    const students = new Set(set.map(({ student }) => student)).size;
    if (within.length > 0) count += (students * (students - 1)) / 2;
    const near = sets.slice(0, index).flatMap((other) => {
      const between = matchesBetween(other, set);
      count += between.length * (isLargeSet(other) ? other.length : 1) * (isLargeSet(set) ? set.length : 1);
      return between;
    });
    matches.push(...near.sort(mostAlikeFirst).slice(0, NEAREST_KEPT));
  }
  return { ranked: smallClustersFirst(matches), count, largeSets };
}

export function mostAlikeFirst(a: { similarity: number }, b: { similarity: number }): number {
  return b.similarity - a.similarity;
}

function groupIdentical(hashedSolutions: readonly HashedSolution[]): HashedSolution[][] {
  // Short, ordinary solutions match only by their text, so one of them cannot stand for another.
  const keyOf = ({ hashes, rare, digests }: HashedSolution): string =>
    digests && hashes.length < WHOLE_COPY && rare.length < CLOSE.rare
      ? digests.text
      : hash('sha256', Buffer.from(hashes.buffer));
  return [...groupBy(hashedSolutions, keyOf).values()];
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
  const { shared, similarity } = overlapOf(left.hashes, right.hashes);
  const smaller = Math.min(left.hashes.length, right.hashes.length);
  const isContained = shared >= Math.max(CONTAINED.fingerprints, CONTAINED.share * smaller);
  if (similarity < MIN_SIMILARITY && !isContained) return undefined;
  const rare = overlapOf(left.rare, right.rare);
  const isTelling =
    (rare.shared >= ENOUGH_RARE && (rare.similarity >= MIN_SIMILARITY || isContained)) ||
    (rare.shared >= CLOSE.rare && similarity >= CLOSE.similarity) ||
    (shared >= WHOLE_COPY && similarity === 1) ||
    (shared >= SAME_TEXT && left.digests !== undefined && left.digests.text === right.digests?.text);
  return isTelling ? { left, right, similarity } : undefined;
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
