import { hashInput } from '../../grading/case-input.ts';
import { checkOf, unchecked, type VerifyCheck, type VerifyFinding } from '../../model/commands/verify.ts';
import { type Case, isGenerated } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { collectFindings, type VerifyContext } from './context.ts';

/** `notGenerated` lists the cases that could not be generated. */
export async function checkInputs(context: VerifyContext, notGenerated: readonly Case[]): Promise<VerifyCheck> {
  const { problem, tools, classifyFailure } = context;
  if (!problem.validators?.length && notGenerated.length === 0)
    return unchecked('inputs', 'the problem has no validator');
  // An input that was generated, or that the reference answered, has been validated already.
  const typed = problem.cases.flatMap((listed) => (isGenerated(listed) || listed.needsAnswer ? [] : [listed]));
  const findings = [
    ...(await collectFindings(context, typed, ({ input }) => tools.validate(input))),
    ...notGenerated.map(({ name, fault = '' }) => ({ ...classifyFailure(fault), cases: [name] })),
  ];
  const all = counted(problem.cases.length, 'case');
  return checkOf('inputs', findings.length > 0 ? `${findings.length} of ${all} failed` : `valid in ${all}`, findings);
}

export function checkDuplicates({ problem, cases }: VerifyContext): VerifyCheck {
  const firsts = new Map<string, Case>();
  const findings: VerifyFinding[] = [];
  for (const testCase of cases) {
    const { name, answer } = testCase;
    // An interactor may read its hidden data from the input or the answer, so both must match.
    const key = hashInput(testCase) + (problem.interactor ? answer.hash : '');
    const first = firsts.get(key);
    if (first) {
      const conflict = first.answer.hash === answer.hash ? '' : ', and another answer';
      findings.push({ state: 'fault', cases: [name], message: `the same input as case ${first.name}${conflict}` });
    } else firsts.set(key, testCase);
  }
  return checkOf('duplicates', findings.length > 0 ? counted(findings.length, 'repeated input') : 'none', findings);
}
