import type { Session } from '../../executor/session.ts';
import { grade } from '../../grading/grade.ts';
import type { FolderStressReport, SkippedSolution, StressReport } from '../../model/commands/stress.ts';
import { InputError } from '../../model/diagnostic.ts';
import { type Problem, type Solution, seededGeneratorsOf } from '../../model/problem.ts';
import { checkGroup } from './save.ts';
import { missingPrograms, type StressPlan, stressSolutions } from './stress.ts';

/** Stress-tests each of the solutions that passes every case. `onReport` gets each report as soon as it is ready. */
export async function stressAccepted(
  work: { readonly problems: readonly Problem[]; readonly solutions: readonly Solution[] },
  plan: StressPlan,
  session: Session,
  onReport: (report: StressReport) => void,
): Promise<FolderStressReport> {
  const { signal } = plan;
  const problems = work.problems.filter((problem) => missingPrograms(problem).length === 0);
  if (problems.length === 0) throw new InputError(work.problems.flatMap(missingPrograms));
  for (const problem of problems) checkGroup(problem, plan.save?.group);
  const reports: StressReport[] = [];
  const skipped: SkippedSolution[] = [];
  for (const problem of work.problems) {
    const skip = ({ path }: Solution, why: Pick<SkippedSolution, 'reason' | 'verdict' | 'message'>): void => {
      skipped.push({ problem: problem.id, solution: path, ...why });
    };
    const solutions: Solution[] = [];
    for (const solution of work.solutions.filter((one) => one.problem === problem.id)) {
      if (!problems.includes(problem))
        skip(solution, { reason: seededGeneratorsOf(problem).length > 0 ? 'no-reference' : 'no-generator' });
      else if (solution.path === problem.referenceProgram?.path) skip(solution, { reason: 'reference' });
      else solutions.push(solution);
    }
    if (solutions.length === 0) continue;
    const { results } = await grade({ problems: [problem], solutions, warnings: [] }, { ...session, signal });
    if (signal.aborted) break;
    const accepted = solutions.filter((solution) => {
      const result = results.find((one) => one.solution === solution.path);
      if (result?.verdict === 'AC') return true;
      const message = result?.message ?? result?.cases.find(({ verdict }) => verdict === 'JE')?.message;
      if (result?.verdict === 'JE') skip(solution, { reason: 'judge-error', message });
      else skip(solution, { reason: 'not-accepted', verdict: result?.verdict });
      return false;
    });
    reports.push(...(await stressSolutions(problem, accepted, plan, session, onReport)));
  }
  return { complete: !signal.aborted, reports, skipped };
}
