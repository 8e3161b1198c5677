import type { Session } from '../../executor/session.ts';
import { grade } from '../../grading/grade.ts';
import { withProblemTools } from '../../grading/problem-programs/tools.ts';
import { listTests } from '../../grading/suites/list-tests.ts';
import {
  checkOf,
  unchecked,
  type VerifyCheck,
  type VerifyFinding,
  type VerifyReport,
  worstOf,
} from '../../model/commands/verify.ts';
import type { JudgeEvent } from '../../model/events.ts';
import type { Problem, Solution } from '../../model/problem.ts';
import type { Result } from '../../model/report/report.ts';
import { decidingCase, expectationOf, missesVerdict } from '../../model/report/result.ts';
import { counted } from '../../model/units.ts';
import { checkMutants, type MutantOptions } from '../mutants/check.ts';
import { checkReference } from './answers.ts';
import { checkChecker } from './checker.ts';
import { trackExecutorErrors, type VerifyContext } from './context.ts';
import { checkGenerator } from './generator.ts';
import { checkDuplicates, checkInputs } from './inputs.ts';
import { checkTimeLimit } from './time-limit.ts';

interface VerifyOptions extends Session {
  /** If this signal aborts, the report is incomplete and must not be used. */
  readonly signal: AbortSignal;
  /** Receives the events from judging the solutions. */
  readonly onEvent?: (event: JudgeEvent) => void;
  /** Also tests the cases with small changes to the reference. */
  readonly mutants?: MutantOptions;
}

export async function verifyProblem(
  written: Problem,
  solutions: readonly Solution[],
  { executor: inner, settings, signal, onEvent, mutants }: VerifyOptions,
): Promise<VerifyReport> {
  const { executor, classifyFailure } = trackExecutorErrors(inner);
  const session = { executor, settings, signal };
  const problem = await listTests(written, session);
  const checks = await withProblemTools(problem, session, async (tools) => {
    const all = await tools.cases();
    const cases = all.filter(({ fault }) => fault === undefined);
    const notGenerated = all.filter(({ fault }) => fault !== undefined);
    const context = { problem, session, tools, cases, classifyFailure };
    const ofCases = await Promise.all([
      checkInputs(context, notGenerated),
      checkGenerator(context),
      checkDuplicates(context),
      checkReference(context),
      checkChecker(context),
    ]);
    const ofSolutions = await judgeSolutions(context, solutions, onEvent);
    const ofMutants = mutants && !signal.aborted ? await checkMutants(context, mutants) : undefined;
    return [...ofCases, ...ofSolutions, ofMutants].filter((check) => check !== undefined);
  });
  return { id: problem.id, title: problem.title, state: worstOf(checks), checks };
}

async function judgeSolutions(
  context: VerifyContext,
  solutions: readonly Solution[],
  onEvent: VerifyOptions['onEvent'],
): Promise<VerifyCheck[]> {
  const { problem, session, cases } = context;
  if (solutions.length === 0)
    return [
      unchecked(
        'solutions',
        session.settings.solutions.length > 0 ? 'the problem has none' : `solutions/${problem.id}/ has none`,
      ),
    ];
  if (cases.length < problem.cases.length) return [unchecked('solutions', 'a case could not be generated')];
  const work = { problems: [{ ...problem, cases }], solutions, warnings: [] };
  const { results } = await grade(work, { ...session, onEvent });
  if (session.signal.aborted) return [];
  return [checkSolutions(context, results), await checkTimeLimit(context, solutions, results)];
}

/** Says what a solution should get, and what it got. */
function describeMiss(result: Result): string {
  const { verdict, expected, expectedScore, score } = result;
  const verdicts = `expected ${expected.join(' or ')}, got ${verdict}`;
  if (expectedScore === undefined || score === null) return verdicts;
  const scores = `expected ${counted(expectedScore, 'point')}, got ${score}`;
  return missesVerdict(result) ? `${verdicts}; ${scores}` : scores;
}

function checkSolutions({ classifyFailure }: VerifyContext, results: readonly Result[]): VerifyCheck {
  const findings = results
    .filter((result) => expectationOf(result) !== 'expected')
    .map((result): VerifyFinding => {
      const { solution, cases, message } = result;
      const deciding = decidingCase(cases);
      const cause = message ?? deciding?.message ?? 'no case catches it';
      const finding = classifyFailure(`${describeMiss(result)}: ${cause}`);
      return { ...finding, solution, ...(deciding && { cases: [deciding.name] }) };
    });
  const summary = `${results.length - findings.length} of ${counted(results.length, 'verdict')} as expected`;
  return checkOf('solutions', summary, findings);
}
