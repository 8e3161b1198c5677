import type { Session } from '../../executor/session.ts';
import type { Message } from '../../messages/message.ts';
import type { Case, Problem, ProblemProgram } from '../../model/problem.ts';
import type { CaseResult } from '../../model/report/report.ts';
import type { Verdict } from '../../model/verdict.ts';
import { generousLimits } from './programs.ts';
import { withProblemTools } from './tools.ts';

/** The verdicts that the problem allows its reference. */
export function expectedOfReference({ expect, reference = '' }: Problem): readonly Verdict[] {
  return expect.get(reference) ?? ['AC'];
}

/** Builds the reference as a solution, and lets `work` judge it on cases. Gives a compile error as text. */
export function withReference<Outcome>(
  problem: Problem,
  { path, readSource }: ProblemProgram,
  session: Session & { readonly signal?: AbortSignal },
  work: (judge: (testCase: Case) => Promise<CaseResult>) => Promise<Outcome>,
): Promise<Outcome | { readonly compileError: Message }> {
  const expected = expectedOfReference(problem);
  // A reference that is allowed to exceed the limits, such as a brute force, can still give right answers.
  // So can somebody else's, which was timed on another machine.
  const mustKeepLimits = !problem.origin && expected.length === 1 && expected[0] === 'AC';
  const limits = mustKeepLimits ? problem.limits : generousLimits('reference', problem.limits);
  // With an `origin`, the reference's own failure would be confirmed by itself, and hidden as a JE.
  return withProblemTools({ ...problem, limits, origin: undefined }, session, async ({ build }) => {
    const built = await build({ problem: problem.id, path, language: readSource().language, expected, readSource });
    return 'compileError' in built ? built : work((testCase) => built.judge(testCase));
  });
}
