import type { CaseHeading, Group, Problem } from './problem.ts';
import type { CaseResult, Result } from './report/report.ts';
import { hasFailed } from './report/result.ts';

type ScoredCase = Pick<CaseResult, 'group' | 'verdict' | 'credit'>;

/** Scores the cases. The total is the sum of the groups' exact scores, rounded once. */
export function scoreOf(
  groups: readonly Group[],
  cases: readonly ScoredCase[],
): Pick<Result, 'score' | 'maxScore' | 'groups'> {
  const scored = groups.map((group) => {
    const members = cases.filter((outcome) => countsFor(group, outcome.group));
    return { group, score: group.points * shareOf(group, members.map(creditOf)) };
  });
  return {
    score: roundScore(sum(scored.map(({ score }) => score))),
    maxScore: roundScore(sum(groups.map(({ points }) => points))),
    groups: scored.map(({ group, score }) => ({
      name: group.name,
      score: roundScore(score),
      maxScore: group.points,
      ...(group.includes && { includes: [...group.includes] }),
    })),
  };
}

/** Whether the cases of the group `name` count for `group`. */
export function countsFor(group: Group, name: string | null): boolean {
  return name !== null && (group.name === name || Boolean(group.includes?.includes(name)));
}

/** Returns the names of the groups whose later cases cannot change any score, given this outcome. */
export function groupsSettledBy(groups: readonly Group[], outcome: ScoredCase): string[] {
  if (!hasFailed(outcome) || creditOf(outcome) > 0) return [];
  const isLost = (group: Group): boolean => group.scoring === 'all' && countsFor(group, outcome.group);
  const names = groups.map(({ name }) => name);
  return names.filter((name) => groups.every((group) => !countsFor(group, name) || isLost(group)));
}

/**
 * The points of its group that depend on a case: all of them, or under `each`, its share of them. Where its own group
 * has no points, the first group with points that includes it counts.
 */
export function worthOf({ groups, cases }: Problem, { group: name }: CaseHeading): number {
  const scored = groups.filter((candidate) => candidate.points > 0 && countsFor(candidate, name));
  const group = scored.find((candidate) => candidate.name === name) ?? scored[0];
  if (!group) return 0;
  if (group.scoring === 'all') return group.points;
  return group.points / cases.filter((one) => countsFor(group, one.group)).length;
}

export function roundScore(score: number): number {
  // Round to 12 digits first, so that 1.005, which is slightly less in binary, rounds up as it does on paper.
  return Math.round(Number((score * 100).toPrecision(12))) / 100;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function creditOf({ verdict, credit = 0 }: ScoredCase): number {
  return verdict === 'AC' ? 1 : credit;
}

function shareOf({ scoring }: Group, credits: readonly number[]): number {
  if (credits.length === 0) return 0;
  return scoring === 'all' ? credits.reduce((a, b) => Math.min(a, b)) : sum(credits) / credits.length;
}
