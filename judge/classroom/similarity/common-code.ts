// What much of a class shares is no sign of copying. But a ring of copiers shares its code too, and must be found.

import { setImmediate } from 'node:timers/promises';
import { groupBy } from '../../model/group-by.ts';

/** Solutions this alike may come from one source, so they count as one family. */
const FAMILY_SIMILARITY = 0.6;
const COMMON = { shareOfFamilies: 0.1, families: 4 } as const;
const NEARLY_ALL = { share: 0.8, versions: 6 } as const;

/** Finds the fingerprints that nearly everyone has, within differing solutions: starter code that nobody declared. */
export function findBoilerplate(solutions: readonly Uint32Array[]): Set<number> {
  const inVersions = countHolders([...groupBy(solutions, String).values()].flatMap((same) => same.slice(0, 1)));
  const shared = [...countHolders(solutions)].filter(
    ([hash, count]) =>
      count >= NEARLY_ALL.share * solutions.length && (inVersions.get(hash) ?? 0) >= NEARLY_ALL.versions,
  );
  return new Set(shared.map(([hash]) => hash));
}

/** Finds the fingerprints that many unrelated solutions have. A ring counts once, however large it is. */
export async function findIdioms(solutions: readonly Uint32Array[], signal: AbortSignal): Promise<Set<number>> {
  const families: { first: Uint32Array; hashes: Set<number> }[] = [];
  for (const solution of solutions) {
    await setImmediate();
    signal.throwIfAborted();
    const family = families.find(({ first }) => overlapOf(first, solution).similarity >= FAMILY_SIMILARITY);
    if (family) for (const hash of solution) family.hashes.add(hash);
    else families.push({ first: solution, hashes: new Set(solution) });
  }
  const least = Math.max(COMMON.families, COMMON.shareOfFamilies * families.length);
  const counts = countHolders(families.map(({ hashes }) => hashes));
  return new Set([...counts].flatMap(([hash, count]) => (count >= least ? hash : [])));
}

/** Both lists must be sorted. */
export function overlapOf(left: Uint32Array, right: Uint32Array): { shared: number; similarity: number } {
  let shared = 0;
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    const gap = (left[i] ?? 0) - (right[j] ?? 0);
    if (gap === 0) shared++;
    if (gap <= 0) i++;
    if (gap >= 0) j++;
  }
  return { shared, similarity: (2 * shared) / (left.length + right.length || 1) };
}

function countHolders(holders: readonly Iterable<number>[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const hashes of holders) for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return counts;
}
