import { excerptOf } from '../checkers/excerpt.ts';
import { checkOutput } from '../checkers/registry.ts';
import { overrunFactor } from '../executor/executor.ts';
import { contentOf } from '../files/content.ts';
import { hintForSilentCrash, hintForWrongAnswer } from '../languages/hints.ts';
import { messageOf } from '../model/diagnostic.ts';
import { discardExecution, type Execution, mayHaveBeenKilled } from '../model/execution.ts';
import { judgeRun, wallLimitMs } from '../model/judge-run.ts';
import { type Case, isProgram, type Limits, type Program, type Source } from '../model/problem.ts';
import type { CaseResult, CaseVerdict } from '../model/report/report.ts';
import { KB } from '../model/units.ts';
import type { StoredOutcomes } from './outcome-store.ts';
import { type CaseContext, checkByProgram, judgeInteraction, prepareInteractor } from './problem-programs/checking.ts';
import type { ProblemPrograms } from './problem-programs/programs.ts';
import { skippedCase } from './result.ts';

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

const EXCERPT_BYTES = KB;
const NOTHING = contentOf('');

/** Judges one case. It never rejects: a failure of the judge is a JE, and a cancelled case is a SKIP. */
export async function judgeCase(context: SolutionContext, testCase: Case, signal: AbortSignal): Promise<CaseResult> {
  const earlier = context.stored?.find(testCase);
  const result = earlier ?? (await runCase(context, testCase, signal));
  if (!earlier && result.verdict !== 'JE' && result.verdict !== 'SKIP') context.stored?.add(testCase, result);
  return result;
}

async function runCase(context: SolutionContext, testCase: Case, signal: AbortSignal): Promise<CaseResult> {
  const { programs, program, limits, fresh } = context;
  const { executor, problem } = programs;
  const caseContext = { programs, testCase, fresh, signal };
  let execution: Execution | undefined;
  try {
    if (testCase.fault !== undefined) throw new Error(testCase.fault);
    const interactor = problem.interactor && (await prepareInteractor(caseContext, problem.interactor));
    const job = {
      program,
      limits,
      fresh,
      ...(interactor ? { input: NOTHING, interactor } : { input: testCase.input }),
    };
    execution = await executor.execute(job, signal);
    const isInDoubt =
      mayHaveBeenKilled(execution) || loadMayHaveDecided(execution, limits) || overrunMayHaveDecided(execution, limits);
    if (isInDoubt) {
      discardExecution(execution);
      execution = undefined;
      execution = await executor.execute({ ...job, alone: true }, signal);
    }
    const result = buildCaseResult(testCase, execution, await decideVerdict(context, caseContext, execution));
    return isInDoubt ? { ...result, rerun: true } : result;
  } catch (error) {
    if (signal.aborted) return skippedCase(testCase);
    return { ...skippedCase(testCase), verdict: 'JE', message: messageOf(error) };
  } finally {
    if (execution) discardExecution(execution);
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

function buildCaseResult(testCase: Case, execution: Execution, decided: CaseVerdict): CaseResult {
  const { cpuMs, wallMs, memoryBytes, cached, stderr, crash, machine } = execution;
  const figures = { cpuMs: roundTime(cpuMs), wallMs: roundTime(wallMs), memoryBytes, cached };
  const result = { ...skippedCase(testCase), ...decided, ...figures, ...(machine && { machine }) };
  if (decided.verdict === 'AC') return result;
  return {
    ...result,
    input: excerptOf(testCase.input, EXCERPT_BYTES),
    ...(stderr && { stderr }),
    ...(crash?.location && { location: crash.location }),
  };
}

async function decideVerdict(
  { programs, source, limits }: SolutionContext,
  caseContext: CaseContext,
  execution: Execution,
): Promise<CaseVerdict> {
  const { checker, interactor } = programs.problem;
  if (interactor) return judgeInteraction(caseContext, interactor, limits, execution);
  const { answer } = caseContext.testCase;
  const decided: CaseVerdict =
    judgeRun(limits, execution) ??
    (isProgram(checker)
      ? withOutput(await checkByProgram(caseContext, checker, execution.stdout), execution)
      : checkOutput(checker, execution.stdout, answer));
  const hint =
    (decided.verdict === 'WA' && !decided.credit && hintForWrongAnswer(source, execution, answer)) ||
    (decided.verdict === 'RE' && hintForSilentCrash(source, execution));
  return hint ? { ...decided, message: `${decided.message}. ${hint}` } : decided;
}

function withOutput(decided: CaseVerdict, { stdout }: Execution): CaseVerdict {
  return decided.verdict === 'AC' ? decided : { ...decided, output: excerptOf(stdout, EXCERPT_BYTES) };
}

function roundTime(ms: number): number {
  return Math.round(ms * 10) / 10;
}
