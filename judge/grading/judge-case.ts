import { checkOutput } from '../checkers/check.ts';
import { excerptOf } from '../checkers/excerpt.ts';
import type { Execution } from '../model/execution.ts';
import { messageOf } from '../model/fault.ts';
import type { Case, Limits, Problem, Program, Source } from '../model/problem.ts';
import type { CaseResult } from '../model/report.ts';
import { KB } from '../model/units.ts';
import { judgeRun, wallLimitMs } from '../model/verdict.ts';
import { type Executor, overrunFactor } from './executor.ts';
import { hintForSilentCrash, hintForWrongAnswer } from './hints.ts';
import type { Precedent } from './precedents.ts';

/** A built solution, ready to meet its problem's cases. */
export interface Trial {
  readonly executor: Executor;
  readonly problem: Problem;
  readonly source: Source;
  readonly program: Program;
  readonly limits: Limits;
  readonly precedent?: Precedent;
}

type Outcome = Pick<CaseResult, 'verdict' | 'message' | 'difference'>;

const INPUT_EXCERPT_BYTES = KB;

/** Never rejects: a fault of ours is a JE, and a case that was called off is a SKIP. */
export async function judgeCase(trial: Trial, testCase: Case, signal: AbortSignal): Promise<CaseResult> {
  const earlier = trial.precedent?.find(testCase);
  const result = earlier ?? (await tryCase(trial, testCase, signal));
  if (!earlier && result.verdict !== 'JE' && result.verdict !== 'SKIP') trial.precedent?.add(testCase, result);
  return result;
}

async function tryCase(trial: Trial, testCase: Case, signal: AbortSignal): Promise<CaseResult> {
  const { executor, program, limits } = trial;
  let execution: Execution | undefined;
  try {
    const job = { program, input: testCase.input, limits };
    execution = await executor.execute(job, signal);
    const isInDoubt = loadMayHaveDecided(execution, limits) || overrunMayHaveDecided(execution, limits);
    if (!isInDoubt) return resultOf(trial, testCase, execution);
    execution.stdout.discard();
    execution = await executor.execute({ ...job, alone: true }, signal);
    return { ...resultOf(trial, testCase, execution), rerun: true };
  } catch (error) {
    if (signal.aborted) return skippedCase(testCase);
    return { ...skippedCase(testCase), verdict: 'JE', message: messageOf(error) };
  } finally {
    execution?.stdout.discard();
  }
}

export function skippedCase(testCase: Case): CaseResult {
  const { name, group, sample } = testCase;
  const figures = { cpuMs: 0, wallMs: 0, memoryBytes: 0, cached: false };
  return { name, group, sample, inputHash: inputHashOf(testCase), verdict: 'SKIP', message: '', ...figures };
}

/** An input that cannot be read has no hash, and is a JE of its own wherever it is run. */
function inputHashOf({ input }: Case): string {
  try {
    return input.hash;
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

function resultOf(trial: Trial, testCase: Case, execution: Execution): CaseResult {
  const { cpuMs, wallMs, memoryBytes, cached, stderr, crash } = execution;
  const outcome: Outcome = outcomeOf(trial, testCase, execution);
  const figures = { cpuMs: roundTime(cpuMs), wallMs: roundTime(wallMs), memoryBytes, cached };
  const result = { ...skippedCase(testCase), ...outcome, ...figures };
  if (outcome.verdict === 'AC') return result;
  return {
    ...result,
    input: excerptOf(testCase.input, INPUT_EXCERPT_BYTES),
    ...(stderr && { stderr }),
    ...(crash?.location && { location: crash.location }),
  };
}

function outcomeOf({ problem, source, limits }: Trial, { answer }: Case, execution: Execution): Outcome {
  const outcome: Outcome = judgeRun(limits, execution) ?? checkOutput(problem.checker, execution.stdout, answer);
  const hint =
    (outcome.verdict === 'WA' && hintForWrongAnswer(source, execution, answer)) ||
    (outcome.verdict === 'RE' && hintForSilentCrash(source, execution));
  return hint ? { ...outcome, message: `${outcome.message}. ${hint}` } : outcome;
}

function roundTime(ms: number): number {
  return Math.round(ms * 10) / 10;
}
