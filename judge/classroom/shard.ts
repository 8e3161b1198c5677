import { shardKeyOf } from '../executor/keys.ts';
import { judgeVersion } from '../files/package.ts';
import { groupBy } from '../model/group-by.ts';
import type { Report } from '../model/report/report.ts';
import { itemsOfShard, type ShardNumber } from '../model/report/shard.ts';
import type { Course } from './course.ts';
import { type ClassGradeOptions, gradeClass } from './grade-class.ts';
import { submittedIds } from './members.ts';

interface ShardOptions {
  readonly shard: ShardNumber;
  readonly dryRun: boolean;
  /** Compares the whole class. Only the first shard calls it. */
  readonly findSimilar?: () => Promise<Pick<Report, 'similarity'>>;
}

/** Grades one shard's share of the students. */
export async function gradeClassShard(
  course: Course,
  gradeOptions: ClassGradeOptions,
  options: ShardOptions,
): Promise<Report> {
  const { shard, dryRun, findSimilar } = options;
  const { problems, members, decisions, latePenalty, due, weights, marking, assignment } = course;
  const scoring = [
    decisions,
    latePenalty,
    due?.clock,
    due?.isWholeMinute,
    due?.zone,
    weights,
    marking?.manual,
    marking?.given,
  ];
  const whole = [problems, members, scoring, assignment.files, dryRun, findSimilar !== undefined];
  const work = shardKeyOf(judgeVersion(), whole, gradeOptions);
  const similarity = shard.index === 1 && (await findSimilar?.());
  const share = shareOf(course, shard);
  const report = await gradeClass(share, gradeOptions, dryRun);
  return { ...report, shard: { ...shard, work, submitted: submittedIds(share.members), ...similarity } };
}

/** The files that belong to no student go to the first shard. */
function shareOf(course: Course, shard: ShardNumber): Course {
  // Students with nothing to judge are assigned last, so that the shards get similar amounts of work.
  const busiestFirst = course.members.toSorted(
    (a, b) => (b.submission?.attempts.size ?? 0) - (a.submission?.attempts.size ?? 0),
  );
  // A team stays in one shard, so that its work is judged once.
  const teams = groupBy(busiestFirst, ({ id, submission }) => {
    const [first] = [...(submission?.attempts.values() ?? [])].filter((attempt) => attempt.state === 'found');
    return first ? `file ${first.path}` : `student ${id}`;
  });
  const own = new Set<string | undefined>(
    itemsOfShard(shard, [...teams.values()]).flatMap((team) => team.map(({ id }) => id)),
  );
  const everyone = new Set<string | undefined>(course.members.map(({ id }) => id));
  const files = course.assignment.files.filter(({ student }) =>
    everyone.has(student) ? own.has(student) : shard.index === 1,
  );
  const members = course.members.filter(({ id }) => own.has(id));
  return { ...course, members, assignment: { ...course.assignment, files } };
}
