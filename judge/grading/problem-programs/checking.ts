import { trimLines } from '../../checkers/built-in/boj.ts';
import { asJson } from '../../checkers/calls/json.ts';
import { kattis } from '../../checkers/protocols/kattis.ts';
import type { CheckerProtocol } from '../../checkers/protocols/protocol.ts';
import { mayBeCrash, TESTLIB_OUTPUT, testlib } from '../../checkers/protocols/testlib.ts';
import type { Invocation } from '../../executor/executor.ts';
import { contentOf } from '../../files/content.ts';
import { HINTED, HINTS } from '../../messages/cases.ts';
import { causeOfError } from '../../messages/error.ts';
import { PROBLEM_FAULTS } from '../../messages/problems.ts';
import type { Content } from '../../model/content.ts';
import { discardExecution, type Execution, type InteractorExecution } from '../../model/execution.ts';
import { judgeRun } from '../../model/judge-run.ts';
import type { Case, CheckerProgram, Limits, Problem, Protocol } from '../../model/problem.ts';
import { isProgram } from '../../model/problem.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { worthOf } from '../../model/score.ts';
import type { Settings } from '../../model/settings.ts';
import {
  describePassedLimit,
  describeThreadCrash,
  type ProblemPrograms,
  type ProgramRole,
  programError,
  type RunOptions,
} from './programs.ts';

/** One case, with all that a checker program or an interactor needs to judge it. */
export interface CaseContext extends RunOptions {
  readonly programs: ProblemPrograms;
  readonly testCase: Case;
}

const CHECKER_PROTOCOLS: Readonly<Record<Protocol, CheckerProtocol>> = { testlib, kattis };
const NOTHING = contentOf('');

/** Runs the checker program on an output. It rejects if the checker itself fails. */
export async function checkByProgram(
  context: CaseContext,
  checker: CheckerProgram,
  given: Content,
): Promise<CaseVerdict> {
  const { programs, fresh, signal = programs.signal } = context;
  const output = asJson(programs.problem, checker.trim ? trimLines(given) : given);
  const call = await prepareInvocation(context, 'checker', checker);
  const job =
    checker.protocol === 'kattis'
      ? { ...call, input: output }
      : { ...call, input: NOTHING, files: { ...call.files, [TESTLIB_OUTPUT]: output } };
  const run = await programs.executor.execute({ ...job, fresh }, signal);
  try {
    return readVerdict(context, { role: 'checker', program: checker, call }, run);
  } finally {
    discardExecution(run);
  }
}

export async function prepareInteractor(context: CaseContext, interactor: CheckerProgram): Promise<Invocation> {
  const call = await prepareInvocation(context, 'interactor', interactor);
  return context.programs.problem.checker.kind === 'program' ? { ...call, collect: [TESTLIB_OUTPUT] } : call;
}

/**
 * The first of these decides: a crash of the interactor, which rejects; the interactor's WA, if it came before the
 * solution ended; the solution's limit or crash; the interactor's verdict; a checker program's verdict.
 */
export async function judgeInteraction(
  context: CaseContext,
  interactor: CheckerProgram,
  limits: Limits,
  execution: Execution,
): Promise<CaseVerdict> {
  const run = execution.interactor;
  if (!run) throw new Error('The interactor was not run.');
  const call = await context.programs.invoke('interactor', interactor);
  const verdict = readVerdict(context, { role: 'interactor', program: interactor, call }, run);
  if (run.unprompted && verdict.verdict !== 'AC' && !verdict.credit) return verdict;
  const failure = judgeRun(limits, execution);
  if (failure?.verdict === 'TLE' && execution.stoppedFor === 'wall') {
    return { ...failure, message: HINTED.hinted({ failure: failure.message, hint: HINTS.flush() }) };
  }
  const { checker } = context.programs.problem;
  if (failure || verdict.verdict !== 'AC' || !isProgram(checker)) return failure ?? verdict;
  return checkByProgram(context, checker, run.files?.[TESTLIB_OUTPUT] ?? NOTHING);
}

async function prepareInvocation(
  { programs, testCase }: CaseContext,
  role: ProgramRole,
  program: CheckerProgram,
): Promise<Invocation> {
  const { args, collect } = CHECKER_PROTOCOLS[program.protocol];
  const wanted = program.trim ? trimLines(testCase.answer) : testCase.answer;
  const [input, answer] = [asJson(programs.problem, testCase.input), asJson(programs.problem, wanted)];
  return { ...(await programs.invoke(role, program, args)), files: { input, answer }, collect };
}

function readVerdict(
  { programs, testCase }: CaseContext,
  { role, program, call }: { role: ProgramRole; program: CheckerProgram; call: Invocation },
  run: Omit<InteractorExecution, 'unprompted'>,
): CaseVerdict {
  const { limits } = call;
  // An uncaught exception exits with 1, which testlib would take for a wrong answer.
  const hasCrashed = run.signal !== null || run.crash?.exception !== undefined;
  const failure = hasCrashed
    ? judgeRun(limits, run)?.message
    : (describePassedLimit(limits, run) ?? describeThreadCrash(run));
  if (failure) throw programError(role, program, failure, run);
  if (program.protocol === 'testlib' && mayBeCrash(run) && isCustomLanguage(call.program.language, programs.settings)) {
    const cause = PROBLEM_FAULTS.mayBeCrash({ code: String(run.exitCode) });
    throw programError(role, program, cause, run);
  }
  try {
    return CHECKER_PROTOCOLS[program.protocol].read(run, scoredWorthOf(programs.problem, testCase));
  } catch (error) {
    throw programError(role, program, causeOfError(error), run);
  }
}

/** The judge cannot read the crash messages of a language from judge.yaml. */
function isCustomLanguage(language: string, { languages }: Settings): boolean {
  return languages[language]?.run !== undefined;
}

/** Gives null for a listed sample that is worth nothing. Other inputs, as in a stress test, keep their partial credit. */
function scoredWorthOf(problem: Problem, testCase: Case): number | null {
  const worth = worthOf(problem, testCase);
  return worth === 0 && problem.cases.some(({ name, sample }) => sample && name === testCase.name) ? null : worth;
}
