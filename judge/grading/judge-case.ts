import { checkCalls } from '../checkers/calls/check.ts';
import { inputFor } from '../checkers/calls/json.ts';
import { excerptOf } from '../checkers/excerpt.ts';
import { checkWithoutPrompts } from '../checkers/observed-prompts.ts';
import { loadPatternEngine } from '../checkers/pattern-engine.ts';
import { checkOutput } from '../checkers/registry.ts';
import { searchOutput } from '../checkers/search.ts';
import { overrunFactor, type RunJob } from '../executor/executor.ts';
import { contentOf } from '../files/content.ts';
import { explainEndOfInput, hintForSilentCrash, hintForWrongAnswer } from '../languages/hints.ts';
import { FAILURES, HINTED } from '../messages/cases.ts';
import { causeOfError, MessageError } from '../messages/error.ts';
import { joinParts } from '../messages/message.ts';
import { messageIn, store } from '../messages/stored.ts';
import type { Content } from '../model/content.ts';
import { discardExecution, type Execution, mayHaveBeenKilled } from '../model/execution.ts';
import { judgeRun, wallLimitMs } from '../model/judge-run.ts';
import {
  type Case,
  hasDemands,
  isProgram,
  type Limits,
  type Problem,
  type Program,
  type Source,
} from '../model/problem.ts';
import type { CaseResult, CaseVerdict } from '../model/report/report.ts';
import { formatBytes } from '../model/units.ts';
import { buildDriverReference, driverError } from './drivers.ts';
import { collectEvidence, EXCERPT_BYTES } from './evidence.ts';
import { invocationExtras } from './full-source.ts';
import type { StoredOutcomes } from './outcome-store.ts';
import { type CaseContext, checkByProgram, judgeInteraction, prepareInteractor } from './problem-programs/checking.ts';
import { assertCaseIsSound } from './problem-programs/confirmation.ts';
import type { ProblemPrograms } from './problem-programs/programs.ts';
import { skippedCase } from './result.ts';
import { executeSolution } from './solution-program.ts';
import { judgeTest } from './suites/build.ts';
import { type JudgedRun, retryTyped } from './typed-run.ts';

/** A built solution, with all that is needed to judge it on a case. */
export interface SolutionContext {
  readonly programs: ProblemPrograms;
  readonly source: Source;
  readonly program: Program;
  readonly limits: Limits;
  readonly stored?: StoredOutcomes;
  /** The cache is neither read nor written. */
  readonly fresh?: boolean;
}

const NOTHING = contentOf('');

const referenceResults = new WeakMap<Case, Promise<CaseResult>>();

/** Judges one case. It never rejects: a failure of the judge is a JE, and a cancelled case is a SKIP. */
export async function judgeCase(context: SolutionContext, testCase: Case, signal: AbortSignal): Promise<CaseResult> {
  const earlier = context.stored?.find(testCase);
  const result = earlier ?? (await runCase(context, testCase, signal, assertSolutionIsAtFault));
  if (!earlier && result.verdict !== 'JE' && result.verdict !== 'SKIP') context.stored?.add(testCase, result);
  return result;
}

async function assertSolutionIsAtFault(context: SolutionContext, testCase: Case): Promise<void> {
  const { source, programs } = context;
  await assertDriverWorks(context, testCase);
  await assertCaseIsSound(programs, testCase, ({ program, limits }, one) =>
    runCase({ program, limits, source, programs }, one, programs.signal),
  );
}

/** A failure with a driver is the solution's only if the reference passes the case with that driver. */
async function assertDriverWorks({ source, programs }: SolutionContext, testCase: Case): Promise<void> {
  const reference = await buildDriverReference(source, programs);
  if (!reference) return;
  const result =
    referenceResults.get(testCase) ?? runCase({ ...reference, source, programs }, testCase, programs.signal);
  referenceResults.set(testCase, result);
  const outcome = await result;
  if (outcome.verdict !== 'AC')
    throw driverError(source, programs.problem, joinParts([outcome.verdict, messageIn(outcome)], ': '));
}

async function runCase(
  context: SolutionContext,
  testCase: Case,
  signal: AbortSignal,
  confirmFailure?: typeof assertDriverWorks,
): Promise<CaseResult> {
  const { programs, program, limits, fresh } = context;
  const { executor, problem } = programs;
  const caseContext = { programs, testCase, fresh, signal };
  const executions: Execution[] = [];
  let wasRerun = false;
  const execute = async (job: RunJob): Promise<Execution> => {
    const execution = await executeSolution(executor, job, signal);
    executions.push(execution);
    return execution;
  };
  const judge = async (job: RunJob): Promise<JudgedRun> => {
    let execution = await execute(job);
    if (
      mayHaveBeenKilled(execution) ||
      loadMayHaveDecided(execution, job.limits) ||
      overrunMayHaveDecided(execution, job.limits)
    ) {
      wasRerun = true;
      execution = await execute({ ...job, alone: true });
    }
    return { execution, decided: await decideVerdict({ ...context, limits: job.limits }, caseContext, execution) };
  };
  try {
    if (testCase.fault !== undefined) throw new MessageError(testCase.fault);
    if (testCase.test) return { ...skippedCase(testCase), ...(await judgeTest(context, testCase.test, signal)) };
    const interactor = problem.interactor && (await prepareInteractor(caseContext, problem.interactor));
    const job = {
      program,
      limits,
      fresh,
      ...invocationExtras(problem, testCase, programs.settings),
      ...(interactor ? { input: NOTHING, interactor } : { input: inputFor(problem, program, testCase.input) }),
    };
    const plain = await judge(job);
    const { execution, decided } = await retryTyped(programs, testCase, job, plain, judge);
    const result = buildCaseResult(testCase, execution, decided, problem);
    if (result.verdict !== 'AC') await confirmFailure?.(context, testCase);
    return wasRerun ? { ...result, rerun: true } : result;
  } catch (error) {
    if (signal.aborted) return skippedCase(testCase);
    return { ...skippedCase(testCase), verdict: 'JE', ...store('message', causeOfError(error)) };
  } finally {
    for (const execution of executions) discardExecution(execution);
  }
}

function loadMayHaveDecided({ alone, cpuMs, wallMs, stoppedFor }: Execution, limits: Limits): boolean {
  if (alone || cpuMs >= limits.cpuMs * overrunFactor(alone)) return false;
  return cpuMs > limits.cpuMs || stoppedFor === 'wall' || wallMs > wallLimitMs(limits);
}

/** The run passed its memory or output limit, but perhaps only after `--jobs 1` would have stopped it for time. */
function overrunMayHaveDecided(execution: Execution, limits: Limits): boolean {
  return execution.cpuMs > limits.cpuMs && judgeRun(limits, execution)?.verdict !== 'TLE';
}

function buildCaseResult(testCase: Case, execution: Execution, decided: CaseVerdict, problem: Problem): CaseResult {
  const { cpuMs, wallMs, memoryBytes, cached, machine } = execution;
  const figures = { cpuMs: roundTime(cpuMs), wallMs: roundTime(wallMs), memoryBytes, cached };
  const result = {
    ...skippedCase(testCase),
    ...decided,
    ...store('message', decided.message),
    ...figures,
    ...(machine && { machine }),
  };
  return decided.verdict === 'AC' ? result : { ...result, ...collectEvidence(problem, testCase, execution, decided) };
}

async function decideVerdict(
  { programs, source, limits }: SolutionContext,
  caseContext: CaseContext,
  execution: Execution,
): Promise<CaseVerdict> {
  const { interactor } = programs.problem;
  if (interactor) return judgeInteraction(caseContext, interactor, limits, execution);
  const { testCase } = caseContext;
  const decided =
    judgeRun(limits, source.callee ? execution : explainEndOfInput(execution), testCase.exit) ??
    (await checkOutputs(caseContext, execution, limits));
  // These hints assume a whole program that reads stdin and prints its answer.
  const isPlain = !source.callee && !source.driver && !source.dataFiles && !testCase.files && !testCase.writes;
  const hint =
    (isPlain &&
      decided.verdict === 'WA' &&
      !decided.credit &&
      !hasDemands(testCase) &&
      hintForWrongAnswer(source, execution, testCase.answer, programs.problem.ignorePrompts)) ||
    (isPlain && decided.verdict === 'RE' && hintForSilentCrash(source, execution));
  return hint ? { ...decided, message: HINTED.hinted({ failure: decided.message, hint }) } : decided;
}

/** Checks stdout, and then each file that the case wants written. The first that is wrong decides. */
async function checkOutputs(context: CaseContext, execution: Execution, limits: Limits): Promise<CaseVerdict> {
  const { testCase } = context;
  const { checker } = context.programs.problem;
  const printed = testCase.ignoresStdout
    ? searchOutput(testCase, execution, loadPatternEngine, !isProgram(checker) && checker.ignoreCase)
    : await checkStdout(context, execution);
  if (printed.verdict !== 'AC') return printed;
  for (const [name, answer] of Object.entries(testCase.writes ?? {})) {
    const written = execution.files?.[name];
    if (!written) return { verdict: 'WA', message: FAILURES.notWritten({ file: name }) };
    if (written.sizeBytes > limits.outputBytes) {
      return { verdict: 'OLE', message: FAILURES.fileLimit({ file: name, limit: formatBytes(limits.outputBytes) }) };
    }
    const decided = await applyChecker({ ...context, testCase: { ...testCase, answer } }, written);
    const message =
      written.sizeBytes === 0
        ? FAILURES.emptyFile({ file: name })
        : FAILURES.wrongFile({ file: name, difference: decided.message });
    if (decided.verdict !== 'AC') return { ...decided, message };
  }
  return printed;
}

async function checkStdout(context: CaseContext, { stdout, reads }: Execution): Promise<CaseVerdict> {
  const { callee, checker, ignorePrompts } = context.programs.problem;
  if (callee && !isProgram(checker)) return checkCalls(callee, checker, context.testCase, stdout);
  if (ignorePrompts && !isProgram(checker)) return checkWithoutPrompts(checker, stdout, context.testCase.answer, reads);
  return applyChecker(context, stdout);
}

async function applyChecker(context: CaseContext, output: Content): Promise<CaseVerdict> {
  const { checker } = context.programs.problem;
  if (!isProgram(checker)) return checkOutput(checker, output, context.testCase.answer);
  const decided = await checkByProgram(context, checker, output);
  return decided.verdict === 'AC' ? decided : { ...decided, output: excerptOf(output, EXCERPT_BYTES) };
}

function roundTime(ms: number): number {
  return Math.round(ms * 10) / 10;
}
