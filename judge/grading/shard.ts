import { deepKeyOf } from '../files/hash.ts';
import { judgeVersion } from '../files/package.ts';
import type { Report } from '../model/report.ts';
import { compareText } from '../model/result.ts';
import { dealtTo, type ShardNumber } from '../model/shard.ts';
import type { Work } from '../workspace/selection.ts';
import { type Grading, grade } from './grade.ts';

/** Judges one shard's share of the solutions. */
export async function gradeShard(work: Work, grading: Grading, shard: ShardNumber): Promise<Report> {
  const solutions = work.solutions.toSorted(
    (a, b) => compareText(a.problem, b.problem) || compareText(a.path.normalize(), b.path.normalize()),
  );
  const fingerprint = fingerprintOf([work.problems, solutions], grading);
  const report = await grade({ ...work, solutions: dealtTo(shard, solutions) }, grading);
  return { ...report, shard: { ...shard, work: fingerprint } };
}

/** It leaves out what is the machine's own business: the number of jobs and the time scale. */
export function fingerprintOf(work: unknown, { settings, cases = [], allCases = false }: Grading): string {
  const { jobs: _jobs, timeScale: _timeScale, ...rules } = settings;
  return deepKeyOf([judgeVersion(), work, rules, cases.toSorted(), allCases]);
}
