import { shardKeyOf } from '../executor/keys.ts';
import { judgeVersion } from '../files/package.ts';
import type { Report } from '../model/report/report.ts';
import { compareText } from '../model/report/result.ts';
import { itemsOfShard, type ShardNumber } from '../model/report/shard.ts';
import type { SelectedWork } from '../workspace/selection.ts';
import { type GradeOptions, grade } from './grade.ts';

/** Judges one shard's share of the solutions. */
export async function gradeShard(work: SelectedWork, options: GradeOptions, shard: ShardNumber): Promise<Report> {
  const solutions = work.solutions.toSorted(
    (a, b) => compareText(a.problem, b.problem) || compareText(a.path.normalize(), b.path.normalize()),
  );
  const fingerprint = shardKeyOf(judgeVersion(), [work.problems, solutions], options);
  const report = await grade({ ...work, solutions: itemsOfShard(shard, solutions) }, options);
  return { ...report, shard: { ...shard, work: fingerprint } };
}
