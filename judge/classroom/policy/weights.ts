import type { Group, Problem } from '../../model/problem.ts';
import { scoreOf, sum } from '../../model/score.ts';

/** What each problem is worth in an assignment, by its id in Unicode form NFC. Any other keeps its own points. */
export type Weights = ReadonlyMap<string, number>;

/** Returns the groups with points that add up to the problem's weight, or undefined if it has no weight. */
export function weighGroups({ id, groups }: Problem, weights: Weights | undefined): Group[] | undefined {
  const weight = weights?.get(id.normalize());
  if (weight === undefined) return undefined;
  const own = sum(groups.map(({ points }) => points));
  return groups.map((group) => ({ ...group, points: own === 0 ? 0 : (group.points * weight) / own }));
}

export function maxScoreOf(problem: Problem, weights: Weights | undefined): number {
  return scoreOf(weighGroups(problem, weights) ?? problem.groups, []).maxScore;
}
