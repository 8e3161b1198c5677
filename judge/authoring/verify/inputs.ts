import { hashInput } from '../../grading/case-input.ts';
import { validatorsFor } from '../../grading/problem-programs/generation.ts';
import { word } from '../../messages/words.ts';
import { checkOf, unchecked, type VerifyCheck, type VerifyFinding } from '../../model/commands/verify.ts';
import { type Case, demandsOf, isGenerated } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { collectFindings, type VerifyContext } from './context.ts';

/** `notGenerated` lists the cases that could not be generated. */
export async function checkInputs(context: VerifyContext, notGenerated: readonly Case[]): Promise<VerifyCheck> {
  const { problem, tools, classifyFailure } = context;
  const checked = problem.cases.filter(({ group }) => validatorsFor(problem, group).length > 0);
  if (checked.length === 0 && notGenerated.length === 0) return unchecked('inputs', 'the problem has no validator');
  // An input that was generated, or that the reference answered, has been validated already.
  const typed = problem.cases.flatMap((listed) => (isGenerated(listed) || listed.needsAnswer ? [] : [listed]));
  const findings = [
    ...(await collectFindings(context, typed, ({ input, group }) => tools.validate(input, { group }))),
    ...notGenerated.map(({ name, fault = '' }) => ({ ...classifyFailure(word(fault)), cases: [name] })),
  ];
  const all = counted(problem.cases.length, 'case');
  if (findings.length > 0) return checkOf('inputs', `${findings.length} of ${all} failed`, findings);
  const isWhole = checked.length === problem.cases.length;
  return checkOf(
    'inputs',
    isWhole ? `valid in ${all}` : `valid in ${checked.length} of ${all}; the rest have no validator`,
  );
}

/** Subtasks often share inputs, so an input may be repeated in another group if its answer is the same. */
export function checkDuplicates({ problem, cases }: VerifyContext): VerifyCheck {
  const earlier = new Map<string, Case[]>();
  const findings: VerifyFinding[] = [];
  for (const testCase of cases) {
    const { name, group, answer } = testCase;
    // An interactor may read its hidden data from the input or the answer, so both must match.
    const key = hashInput(testCase) + (problem.interactor ? answer.hash : '') + JSON.stringify(demandsOf(testCase));
    const twins = earlier.get(key) ?? [];
    const first = twins.find((twin) => twin.group === group || twin.answer.hash !== answer.hash);
    if (first) {
      const conflict = first.answer.hash === answer.hash ? '' : ', and another answer';
      // Somebody else's generator may well repeat a small input, which does no harm.
      findings.push({
        state: problem.origin ? 'warning' : 'fault',
        cases: [name],
        message: `the same input as case ${first.name}${conflict}`,
      });
    } else earlier.set(key, [...twins, testCase]);
  }
  return checkOf('duplicates', findings.length > 0 ? counted(findings.length, 'repeated input') : 'none', findings);
}
