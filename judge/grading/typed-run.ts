// A run that fails with its input in a file may be made again with the input typed. That shows its prompts, and whether
// it read past the end of the input.
import type { RunJob } from '../executor/executor.ts';
import { bytesOf } from '../files/content.ts';
import { FAILURES } from '../messages/cases.ts';
import type { Execution } from '../model/execution.ts';
import type { Case } from '../model/problem.ts';
import type { CaseVerdict, TranscriptPart } from '../model/report/report.ts';
import { KB } from '../model/units.ts';
import type { ProblemPrograms } from './problem-programs/programs.ts';
import { transcriptOf } from './transcript.ts';

export interface JudgedRun {
  readonly execution: Execution;
  readonly decided: CaseVerdict & { readonly transcript?: TranscriptPart[] };
}

/** An output of this size, from an input that a person could type, is taken for an endless one. */
const ENDLESS_BYTES = 256 * KB;
const TYPABLE_BYTES = 4 * KB;
/** Typing costs a program a little CPU time for each line, and a line has two bytes or more. */
const TYPING_MS_PER_BYTE = 0.25;
const MOST_TYPING_MS = 10_000;

/** Gives the job with its input typed. A run with the input in a file has shown that it keeps to its time limit. */
export function typedJob<Job extends RunJob>(job: Job): Job {
  const cpuMs = 2 * job.limits.cpuMs + Math.min(MOST_TYPING_MS, job.input.sizeBytes * TYPING_MS_PER_BYTE);
  return { ...job, typed: true, limits: { ...job.limits, cpuMs } };
}

/** Gives the run that counts: `plain`, or one that `judge` made with the input typed. */
export async function retryTyped(
  { problem, executor }: ProblemPrograms,
  testCase: Case,
  job: RunJob,
  plain: JudgedRun,
  judge: (job: RunJob) => Promise<JudgedRun>,
): Promise<JudgedRun> {
  const { ignorePrompts, callee, interactor } = problem;
  const { verdict } = plain.decided;
  if (verdict === 'AC' || callee || interactor || executor.machine.runner === 'portable') return plain;
  if (verdict === 'OLE' || verdict === 'TLE') {
    if (plain.execution.outputBytes <= ENDLESS_BYTES || job.input.sizeBytes > TYPABLE_BYTES) return plain;
    const { execution } = await judge({ ...job, typed: true, limits: { ...job.limits, outputBytes: ENDLESS_BYTES } });
    const decided = {
      ...plain.decided,
      ...(asksForever(execution, job.input.sizeBytes) && { message: FAILURES.moreInput() }),
      ...(ignorePrompts && execution.reads && { transcript: transcriptOf(testCase.input, execution) }),
    };
    return { ...plain, decided };
  }
  if (!ignorePrompts || verdict === 'MLE') return plain;
  // A crash shows nothing about time. It may come from the file alone, as when Java makes a Scanner for each line.
  const hasEnded = verdict !== 'RE';
  const { execution, decided } = await judge(hasEnded ? typedJob(job) : { ...job, typed: true });
  if (!execution.reads || (hasEnded && !['AC', 'WA', 'PE'].includes(decided.verdict))) return plain;
  const { cpuMs, wallMs, memoryBytes } = hasEnded ? plain.execution : execution;
  const isOfStdout = !testCase.writes;
  const shown =
    decided.verdict !== 'AC' && transcriptOf(testCase.input, execution, isOfStdout ? decided.difference : undefined);
  return {
    execution: { ...execution, cpuMs, wallMs, memoryBytes, cached: execution.cached && plain.execution.cached },
    decided: { ...decided, ...(shown && { transcript: shown }) },
  };
}

/** Whether the program met the end of its input, and then printed again and again what it had printed before that read. */
function asksForever({ reads = [], stdout, stoppedFor, outputBytes }: Execution, inputBytes: number): boolean {
  const first = reads.findIndex(([, typed]) => typed >= inputBytes);
  if (first < 0 || (stoppedFor !== 'output' && outputBytes <= ENDLESS_BYTES)) return false;
  const at = reads[first]?.[0] ?? 0;
  const shapeOf = (from: number, to: number): string =>
    bytesOf(stdout, 0, to).toString('latin1', from).replace(/-?\d+/g, '0');
  const asked =
    shapeOf(reads[first - 1]?.[0] ?? 0, at)
      .trim()
      .split('\n')
      .at(-1) ?? '';
  return asked !== '' && shapeOf(at, at + 2 * KB).split(asked).length > 2;
}
