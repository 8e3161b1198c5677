import { basename } from 'node:path';
import { generousLimits } from '../../grading/problem-programs/programs.ts';
import { withProblemTools } from '../../grading/problem-programs/tools.ts';
import { checkOf, unchecked, type VerifyCheck, type VerifyFinding } from '../../model/commands/verify.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { ProblemProgram, Solution } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { collectFindings, type VerifyContext } from './context.ts';

/** Judges the reference on every case, even after a case has failed. */
export async function checkReference(context: VerifyContext, solutions: readonly Solution[]): Promise<VerifyCheck> {
  const { problem, cases, classifyFailure } = context;
  const reference = problem.referenceProgram;
  if (!reference) return unchecked('reference', 'the problem has no reference');
  const { path } = reference;
  const expected = solutions.find((solution) => solution.path === path)?.expected ?? [];
  const findings = await judgeReference(context, reference, expected).catch((error) => [
    classifyFailure(messageOf(error)),
  ]);
  const summary =
    findings.length > 0
      ? `${basename(path)} does not pass every case`
      : `${basename(path)} passes ${counted(cases.length, 'case')}`;
  const withSolution = findings.map((finding) => ({ ...finding, solution: path }));
  return checkOf('reference', summary, withSolution);
}

async function judgeReference(
  context: VerifyContext,
  { path, readSource }: ProblemProgram,
  expected: Solution['expected'],
): Promise<VerifyFinding[]> {
  const { problem, session, cases } = context;
  // A reference that is allowed to exceed the limits, such as a brute force, can still give right answers.
  const mustKeepLimits = expected.length === 1 && expected[0] === 'AC';
  const limits = mustKeepLimits ? problem.limits : generousLimits('reference', problem.limits);
  return withProblemTools({ ...problem, limits }, session, async ({ build }) => {
    const built = await build({ problem: problem.id, path, language: readSource().language, expected, readSource });
    if ('compileError' in built) throw new Error(`CE: ${built.compileError}`);
    return collectFindings(context, cases, async (testCase) => {
      const { verdict, message } = await built.judge(testCase);
      return verdict === 'AC' ? undefined : `${verdict}: ${message}`;
    });
  });
}
