import { checkOutput } from '../checkers/check.ts';
import { excerptOf } from '../checkers/excerpt.ts';
import { type Executor, overrunFactor } from '../executor/executor.ts';
import { contentOf } from '../files/content.ts';
import { hintForSilentCrash, hintForWrongAnswer } from '../languages/hints.ts';
import { messageOf } from '../model/diagnostic.ts';
import { discardExecution, type Execution, mayHaveBeenKilled } from '../model/execution.ts';
import type { Case, Limits, Problem, Program, Source } from '../model/problem.ts';
import type { CaseResult } from '../model/report/report.ts';
import { KB } from '../model/units.ts';
import { judgeRun, wallLimitMs } from '../model/verdict.ts';
import type { StoredOutcomes } from './outcome-store.ts';
import { checkByProgram, type Dispute, interactorFor, judgeInteraction } from './problem-programs/checking.ts';
import type { ProblemPrograms } from './problem-programs/programs.ts';

/** A built solution, ready to meet its problem's cases. */
export interface Trial {
  readonly executor: Executor;
  readonly problem: Problem;
  readonly own: ProblemPrograms;
  readonly source: Source;
  readonly program: Program;
  readonly limits: Limits;
  readonly precedent?: StoredOutcomes;
  /** The cache is left out. */
  readonly fresh?: boolean;
}

type Outcome = Pick<CaseResult, 'verdict' | 'message' | 'credit' | 'output' | 'difference'>;

const EXCERPT_BYTES = KB;
const NOTHING = contentOf('');

/** Never rejects: a fault of ours is a JE, and a case that was called off is a SKIP. */
export async function judgeCase(trial: Trial, testCase: Case, signal: AbortSignal): Promise<CaseResult> {
  const earlier = trial.precedent?.find(testCase);
  const result = earlier ?? (await tryCase(trial, testCase, signal));
  if (!earlier && result.verdict !== 'JE' && result.verdict !== 'SKIP') trial.precedent?.add(testCase, result);
  return result;
}

async function tryCase(trial: Trial, testCase: Case, signal: AbortSignal): Promise<CaseResult> {
  const { executor, problem, own, program, limits, fresh } = trial;
  const dispute = { own, testCase, fresh, signal };
  let execution: Execution | undefined;
  try {
    if (testCase.fault !== undefined) throw new Error(testCase.fault);
    const interactor = problem.interactor && (await interactorFor(dispute, problem.interactor));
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
    const result = resultOf(testCase, execution, await outcomeOf(trial, dispute, execution));
    return isInDoubt ? { ...result, rerun: true } : result;
  } catch (error) {
    if (signal.aborted) return skippedCase(testCase);
    return { ...skippedCase(testCase), verdict: 'JE', message: messageOf(error) };
  } finally {
    if (execution) discardExecution(execution);
  }
}

export function skippedCase(testCase: Case): CaseResult {
  const { name, group, sample } = testCase;
  const figures = { cpuMs: 0, wallMs: 0, memoryBytes: 0, cached: false };
  return { name, group, sample, inputHash: inputHashOf(testCase), verdict: 'SKIP', message: '', ...figures };
}

/** An input that cannot be read or generated has no hash, and is a JE of its own wherever it is run. */
function inputHashOf({ input, fault }: Case): string {
  try {
    return fault === undefined ? input.hash : '';
  } catch {
    return '';
  }
}

function loadMayHaveDecided({ alone, cpuMs, wallMs, stoppedFor }: Execution, limits: Limits): boolean {
  if (alone || cpuMs >= limits.cpuMs * overrunFactor(alone)) return false;
  return cpuMs > limits.cpuMs || stoppedFor === 'wall' || wallMs > wallLimitMs(limits);
}

/** It passed a limit that outranks time, but perhaps only after the point at which `--jobs 1` would have stopped it. */
function overrunMayHaveDecided(execution: Execution, limits: Limits): boolean {
  return execution.cpuMs > limits.cpuMs && judgeRun(limits, execution)?.verdict !== 'TLE';
}

function resultOf(testCase: Case, execution: Execution, outcome: Outcome): CaseResult {
  const { cpuMs, wallMs, memoryBytes, cached, stderr, crash, machine } = execution;
  const figures = { cpuMs: roundTime(cpuMs), wallMs: roundTime(wallMs), memoryBytes, cached };
  const result = { ...skippedCase(testCase), ...outcome, ...figures, ...(machine && { machine }) };
  if (outcome.verdict === 'AC') return result;
  return {
    ...result,
    input: excerptOf(testCase.input, EXCERPT_BYTES),
    ...(stderr && { stderr }),
    ...(crash?.location && { location: crash.location }),
  };
}

async function outcomeOf({ problem, source, limits }: Trial, dispute: Dispute, execution: Execution): Promise<Outcome> {
  const { checker, interactor } = problem;
  if (interactor) return judgeInteraction(dispute, interactor, limits, execution);
  const { answer } = dispute.testCase;
  const outcome: Outcome =
    judgeRun(limits, execution) ??
    (checker.kind === 'program'
      ? withOutput(await checkByProgram(dispute, checker, execution.stdout), execution)
      : checkOutput(checker, execution.stdout, answer));
  const hint =
    (outcome.verdict === 'WA' && !outcome.credit && hintForWrongAnswer(source, execution, answer)) ||
    (outcome.verdict === 'RE' && hintForSilentCrash(source, execution));
  return hint ? { ...outcome, message: `${outcome.message}. ${hint}` } : outcome;
}

function withOutput(outcome: Outcome, { stdout }: Execution): Outcome {
  return outcome.verdict === 'AC' ? outcome : { ...outcome, output: excerptOf(stdout, EXCERPT_BYTES) };
}

function roundTime(ms: number): number {
  return Math.round(ms * 10) / 10;
}
