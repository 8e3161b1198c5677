import { judgeVersion } from '../files/package.ts';
import type { Report } from '../model/report.ts';
import { compareText } from '../model/result.ts';
import { dealtTo, type ShardNumber } from '../model/shard.ts';
import type { Work } from '../workspace/selection.ts';
import { type Grading, grade } from './grade.ts';
import { shardKeyOf } from './keys.ts';

/** Judges one shard's share of the solutions. */
export async function gradeShard(work: Work, grading: Grading, shard: ShardNumber): Promise<Report> {
  const solutions = work.solutions.toSorted(
    (a, b) => compareText(a.problem, b.problem) || compareText(a.path.normalize(), b.path.normalize()),
  );
  const fingerprint = shardKeyOf(judgeVersion(), [work.problems, solutions], grading);
  const report = await grade({ ...work, solutions: dealtTo(shard, solutions) }, grading);
  return { ...report, shard: { ...shard, work: fingerprint } };
}
