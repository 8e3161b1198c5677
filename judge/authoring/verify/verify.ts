import type { Session } from '../../executor/session.ts';
import { grade } from '../../grading/grade.ts';
import { withProblemTools } from '../../grading/problem-programs/tools.ts';
import { unchecked, type VerifyCheck, type VerifyReport, worstOf } from '../../model/commands/verify.ts';
import type { JudgeEvent } from '../../model/events.ts';
import type { Problem, Solution } from '../../model/problem.ts';
import { checkChecker, checkReference } from './answers.ts';
import { checkGenerator } from './generator.ts';
import { checkDuplicates, checkInputs } from './inputs.ts';
import { type Inspection, witnessed } from './inspection.ts';
import { checkSolutions } from './solutions.ts';
import { checkTimeLimit } from './time-limit.ts';

interface VerifyOptions extends Session {
  /** After it aborts, the outcome means nothing. */
  readonly signal: AbortSignal;
  /** Of the judging of the solutions. */
  readonly onEvent?: (event: JudgeEvent) => void;
}

export async function verifyProblem(
  problem: Problem,
  solutions: readonly Solution[],
  { executor: inner, settings, signal, onEvent }: VerifyOptions,
): Promise<VerifyReport> {
  const { executor, blame } = witnessed(inner);
  const session = { executor, settings, signal };
  const checks = await withProblemTools(problem, session, async (workshop) => {
    const all = await workshop.cases();
    const cases = all.filter(({ fault }) => fault === undefined);
    const unmade = all.filter(({ fault }) => fault !== undefined);
    const inspection = { problem, session, workshop, cases, blame };
    const ofCases = await Promise.all([
      checkInputs(inspection, unmade),
      checkGenerator(inspection),
      checkDuplicates(inspection),
      checkReference(inspection, solutions),
      checkChecker(inspection),
    ]);
    return [
      ...ofCases.filter((check) => check !== undefined),
      ...(await judgeSolutions(inspection, solutions, onEvent)),
    ];
  });
  return { id: problem.id, title: problem.title, state: worstOf(checks), checks };
}

async function judgeSolutions(
  inspection: Inspection,
  solutions: readonly Solution[],
  onEvent: VerifyOptions['onEvent'],
): Promise<VerifyCheck[]> {
  const { problem, session, cases } = inspection;
  if (solutions.length === 0) return [unchecked('solutions', `solutions/${problem.id}/ has none`)];
  if (cases.length < problem.cases.length) return [unchecked('solutions', 'a case could not be generated')];
  const work = { problems: [{ ...problem, cases }], solutions, warnings: [] };
  const { results } = await grade(work, { ...session, onEvent });
  if (session.signal.aborted) return [];
  return [checkSolutions(inspection, results), await checkTimeLimit(inspection, solutions, results)];
}
