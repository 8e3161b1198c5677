import { basename } from 'node:path';
import { withReference } from '../../grading/problem-programs/reference.ts';
import { word } from '../../messages/words.ts';
import { checkOf, unchecked, type VerifyCheck, type VerifyFinding } from '../../model/commands/verify.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { ProblemProgram } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { collectFindings, type VerifyContext } from './context.ts';

/** Judges the reference on every case, even after a case has failed. */
export async function checkReference(context: VerifyContext): Promise<VerifyCheck> {
  const { problem, cases, classifyFailure } = context;
  const reference = problem.referenceProgram;
  if (!reference) return unchecked('reference', 'the problem has no reference');
  const { path } = reference;
  const findings = await judgeReference(context, reference).catch((error) => [classifyFailure(messageOf(error))]);
  const summary =
    findings.length > 0
      ? `${basename(path)} does not pass every case`
      : `${basename(path)} passes ${counted(cases.length, 'case')}`;
  const withSolution = findings.map((finding) => ({ ...finding, solution: path }));
  return checkOf('reference', summary, withSolution);
}

async function judgeReference(context: VerifyContext, reference: ProblemProgram): Promise<VerifyFinding[]> {
  const outcome = await withReference(context.problem, reference, context.session, (judge) =>
    collectFindings(context, context.cases, async (testCase) => {
      const { verdict, message } = await judge(testCase);
      return verdict === 'AC' ? undefined : `${verdict}: ${message}`;
    }),
  );
  if ('compileError' in outcome) throw new Error(`CE: ${word(outcome.compileError)}`);
  return outcome;
}
