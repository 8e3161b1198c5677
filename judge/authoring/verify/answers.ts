import { basename } from 'node:path';
import { generousLimits } from '../../grading/problem-programs/programs.ts';
import { withProblemTools } from '../../grading/problem-programs/tools.ts';
import { checkOf, unchecked, type VerifyCheck, type VerifyFinding } from '../../model/commands/verify.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { ProblemProgram, Solution } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { faultsAmong, type Inspection } from './inspection.ts';

/** Judges the reference on every case, whatever became of the others. */
export async function checkReference(inspection: Inspection, solutions: readonly Solution[]): Promise<VerifyCheck> {
  const { problem, cases, blame } = inspection;
  const reference = problem.referenceProgram;
  if (!reference) return unchecked('reference', 'the problem has no reference');
  const { path } = reference;
  const expected = solutions.find((solution) => solution.path === path)?.expected ?? [];
  const findings = await disagreements(inspection, reference, expected).catch((error) => [blame(messageOf(error))]);
  const summary =
    findings.length > 0
      ? `${basename(path)} does not pass every case`
      : `${basename(path)} passes ${counted(cases.length, 'case')}`;
  return checkOf(
    'reference',
    summary,
    findings.map((finding) => ({ ...finding, solution: path })),
  );
}

/** An interactive problem's answers are no outputs, and a case may do without one. */
export async function checkChecker(inspection: Inspection): Promise<VerifyCheck | undefined> {
  const { problem, workshop, cases } = inspection;
  const { checker, interactor } = problem;
  const answered = cases.filter(({ answer }) => answer.sizeBytes > 0);
  if (checker.kind !== 'program' || interactor) return undefined;
  if (answered.length === 0) return undefined;
  const findings = await faultsAmong(inspection, answered, async (testCase) => {
    const { verdict, message } = await workshop.check(checker, testCase, testCase.answer);
    return verdict === 'AC' ? undefined : `${checker.path} gives the case's own answer ${verdict}: ${message}`;
  });
  const all = counted(answered.length, 'answer');
  return checkOf('checker', findings.length > 0 ? `fails on ${findings.length} of ${all}` : `accepts ${all}`, findings);
}

async function disagreements(
  inspection: Inspection,
  { path, readSource }: ProblemProgram,
  expected: Solution['expected'],
): Promise<VerifyFinding[]> {
  const { problem, session, cases } = inspection;
  // A brute force that is not meant to keep the limits can still be right.
  const mustKeepLimits = expected.length === 1 && expected[0] === 'AC';
  const limits = mustKeepLimits ? problem.limits : generousLimits('reference', problem.limits);
  return withProblemTools({ ...problem, limits }, session, async ({ build }) => {
    const contender = await build({ problem: problem.id, path, language: readSource().language, expected, readSource });
    if ('compileError' in contender) throw new Error(`CE: ${contender.compileError}`);
    return faultsAmong(inspection, cases, async (testCase) => {
      const { verdict, message } = await contender.judge(testCase);
      return verdict === 'AC' ? undefined : `${verdict}: ${message}`;
    });
  });
}
