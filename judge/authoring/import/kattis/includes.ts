import type { Group } from '../../../model/problem.ts';
import type { DataCase } from './data.ts';

export interface ScoredGroup extends Group {
  readonly cases: readonly DataCase[];
  /** The cases in the group's folder that give way to those of an included group. */
  readonly copies?: readonly DataCase[];
}

/** Where a group repeats all the cases of an earlier group, it includes that group instead, so each case runs once. */
export function includeRepeatedGroups(groups: readonly ScoredGroup[]): ScoredGroup[] {
  const done: ScoredGroup[] = [];
  const withIncluded = (names: readonly string[]): ScoredGroup[] => {
    const all = new Set(names);
    for (const name of all)
      for (const further of done.find((one) => one.name === name)?.includes ?? []) all.add(further);
    return done.filter(({ name }) => all.has(name));
  };
  for (const group of groups) {
    let { cases, includes = [] } = group;
    for (const earlier of done.toReversed()) {
      const counted = withIncluded(includes);
      const added = withIncluded([earlier.name]).filter((one) => !counted.includes(one));
      const rest = withoutCopies(
        cases,
        added.flatMap((one) => one.cases),
      );
      if (added.length === 0 || !rest) continue;
      cases = rest;
      includes = [earlier.name, ...includes];
    }
    const kept = new Set(cases);
    done.push({ ...group, cases, includes, copies: group.cases.filter((one) => !kept.has(one)) });
  }
  return done;
}

/** Removes one copy of each of the originals. It returns undefined if one of them has no copy. */
function withoutCopies(cases: readonly DataCase[], originals: readonly DataCase[]): DataCase[] | undefined {
  const keyOf = ({ input, answer }: DataCase): string => `${input.hash} ${answer?.hash}`;
  const wanted = new Map<string, number>();
  for (const key of originals.map(keyOf)) wanted.set(key, (wanted.get(key) ?? 0) + 1);
  const rest = cases.filter((one) => {
    const count = wanted.get(keyOf(one)) ?? 0;
    if (count > 0) wanted.set(keyOf(one), count - 1);
    return count === 0;
  });
  return rest.length + originals.length === cases.length ? rest : undefined;
}
