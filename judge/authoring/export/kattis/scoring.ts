import { DEFAULT_GROUP, type Group, type Problem } from '../../../model/problem.ts';
import { sum } from '../../../model/score.ts';
import { mayGiveCredit } from './programs.ts';
import type { Version } from './versions.ts';

/** A legacy group counts as accepted, and so shows its score, if any part of it is accepted. */
const ADD_UP = { on_reject: 'continue', grader_flags: 'first_error accept_if_any_accepted' };
const ALL_OR_NOTHING = { on_reject: 'break', grader_flags: 'min' };

/** Whether a solution gets either all of the usual 100 points or none. */
export function isPassFail(problem: Problem): boolean {
  const [group, another] = problem.groups;
  const isDefault = !another && group?.name === DEFAULT_GROUP && group.points === 100 && group.scoring === 'all';
  return isDefault && !group.validators?.length && problem.cases.every((one) => one.group) && !mayGiveCredit(problem);
}

export function maxScoreOf({ groups }: Problem): number {
  return Number(sum(groups.map(({ points }) => points)).toPrecision(12));
}

/** The scoring keys of the folders above a scoring problem's groups. */
export function outerScoring(
  problem: Problem,
  version: Version,
): Partial<Record<'root' | 'sample' | 'secret', object>> {
  if (!version.isLegacy) return { secret: { max_score: maxScoreOf(problem) } };
  return {
    root: { on_reject: 'continue', grader_flags: 'ignore_sample', range: `0 ${maxScoreOf(problem)}` },
    sample: legacyScoring(problem, { points: 0, scoring: 'each' }, 1),
    secret: ADD_UP,
  };
}

/** The scoring keys of a group's folder, which holds `caseCount` cases. */
export function groupScoring(problem: Problem, version: Version, group: Group, caseCount: number): object {
  if (version.isLegacy) return legacyScoring(problem, group, caseCount);
  return { max_score: group.points, score_aggregation: aggregationOf(problem, group) };
}

export function aggregationOf(problem: Problem, { scoring }: Group): 'sum' | 'min' | 'pass-fail' {
  if (scoring === 'each') return 'sum';
  return mayGiveCredit(problem) ? 'min' : 'pass-fail';
}

function legacyScoring(problem: Problem, group: Pick<Group, 'points' | 'scoring'>, caseCount: number): object {
  const { points, scoring } = group;
  const worth = scoring === 'each' ? points / caseCount : points;
  return {
    ...(scoring === 'each' ? ADD_UP : ALL_OR_NOTHING),
    accept_score: worth,
    range: `0 ${points}`,
    // A legacy validator gives points and not a share, so the adapter must know what a case is worth.
    ...(mayGiveCredit(problem) && { output_validator_flags: String(worth) }),
  };
}
