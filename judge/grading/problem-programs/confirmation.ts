// Nobody here has checked the cases of a problem with an `origin`. Only a failure is confirmed, so a pass costs nothing.
import { MessageError } from '../../messages/error.ts';
import { joinParts } from '../../messages/message.ts';
import { ORIGIN } from '../../messages/origin.ts';
import { PROBLEM_FAULTS } from '../../messages/problems.ts';
import { messageIn } from '../../messages/stored.ts';
import { type Case, isAnsweredByReference, isGenerated, type Limits, type Program } from '../../model/problem.ts';
import type { CaseResult } from '../../model/report/report.ts';
import { validate } from './generation.ts';
import type { ProblemPrograms } from './programs.ts';

type CaseRunner = (reference: { program: Program; limits: Limits }, testCase: Case) => Promise<CaseResult>;

const confirmations = new WeakMap<Case, Promise<void>>();

/** Throws if the case itself is at fault. A validator or a reference that cannot be built shows nothing. */
export function assertCaseIsSound(
  programs: ProblemPrograms,
  testCase: Case,
  run: CaseRunner,
): Promise<void> | undefined {
  if (!programs.problem.origin) return undefined;
  const confirmation = confirmations.get(testCase) ?? confirm(programs, testCase, run);
  confirmations.set(testCase, confirmation);
  return confirmation;
}

async function confirm(programs: ProblemPrograms, testCase: Case, run: CaseRunner): Promise<void> {
  const { referenceProgram, cases } = programs.problem;
  const rejectionOf = ({ input, group }: Case): ReturnType<typeof validate> =>
    validate(programs, input, { group }).catch(() => undefined);
  const rejection = await rejectionOf(testCase);
  if (rejection) throw new MessageError(PROBLEM_FAULTS.invalidInput({ rejection }));
  const reference = referenceProgram && (await programs.invoke('reference', referenceProgram).catch(() => undefined));
  if (!reference) return;
  const blame = (result: CaseResult): MessageError => {
    const cause = joinParts([result.verdict, messageIn(result)], ': ');
    return new MessageError(ORIGIN.referenceFails({ file: referenceProgram.path, name: result.name, cause }));
  };
  const own = await run(reference, testCase);
  if (own.verdict !== 'AC' && !own.credit) throw blame(own);
  if (cases.some((listed) => listed.name === testCase.name && !isAnsweredByReference(listed))) return;
  // The answer is the reference's, and means nothing if the reference answers a valid sample wrongly.
  for (const listed of cases) {
    if (!listed.sample || isGenerated(listed) || listed.needsAnswer) continue;
    const result = await run(reference, listed);
    if (result.verdict === 'WA' && !result.credit && !(await rejectionOf(listed))) throw blame(result);
  }
}
