import { kattis } from '../../checkers/kattis.ts';
import type { CheckerProtocol, Ruling } from '../../checkers/protocol.ts';
import { TESTLIB_OUTPUT, testlib } from '../../checkers/testlib.ts';
import type { Invocation } from '../../executor/executor.ts';
import { contentOf } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { discardExecution, type Execution, type InteractorExecution } from '../../model/execution.ts';
import type { Case, CheckerProgram, Limits, Protocol } from '../../model/problem.ts';
import { worthOf } from '../../model/score.ts';
import { type Judgement, judgeRun } from '../../model/verdict.ts';
import {
  breachOf,
  failureOf,
  type ProblemPrograms,
  type ProgramRole,
  type RunOptions,
  threadDeathOf,
} from './programs.ts';

/** One case before a problem's checker program or interactor. */
export interface Dispute extends RunOptions {
  readonly own: ProblemPrograms;
  readonly testCase: Case;
}

const CONVENTIONS: Readonly<Record<Protocol, CheckerProtocol>> = { testlib, kattis };
const NOTHING = contentOf('');

/** Rejects where the checker fails. */
export async function checkByProgram(dispute: Dispute, checker: CheckerProgram, output: Content): Promise<Ruling> {
  const { own, fresh, signal = own.signal } = dispute;
  const call = await invocationOf(dispute, 'checker', checker);
  const job =
    checker.protocol === 'kattis'
      ? { ...call, input: output }
      : { ...call, input: NOTHING, files: { ...call.files, [TESTLIB_OUTPUT]: output } };
  const run = await own.executor.execute({ ...job, fresh }, signal);
  try {
    return rulingIn(dispute, { role: 'checker', arbiter: checker, limits: job.limits }, run);
  } finally {
    discardExecution(run);
  }
}

export async function interactorFor(dispute: Dispute, interactor: CheckerProgram): Promise<Invocation> {
  const call = await invocationOf(dispute, 'interactor', interactor);
  return dispute.own.problem.checker.kind === 'program' ? { ...call, collect: [TESTLIB_OUTPUT] } : call;
}

/**
 * In this order: the interactor's failure, which rejects; a rejection that it made before it could know that the
 * solution had ended; the solution's own run; the interactor's word; and a checker program's on what that left.
 */
export async function judgeInteraction(
  dispute: Dispute,
  interactor: CheckerProgram,
  limits: Limits,
  execution: Execution,
): Promise<Ruling | Judgement> {
  const run = execution.interactor;
  if (!run) throw new Error('The interactor was not run.');
  const call = await dispute.own.invoke('interactor', interactor);
  const ruling = rulingIn(dispute, { role: 'interactor', arbiter: interactor, limits: call.limits }, run);
  if (run.unprompted && ruling.verdict !== 'AC' && !ruling.credit) return ruling;
  const failure = judgeRun(limits, execution);
  if (failure?.verdict === 'TLE' && execution.stoppedFor === 'wall') {
    return { ...failure, message: `${failure.message}. Does it flush its output before it reads?` };
  }
  const { checker } = dispute.own.problem;
  if (failure || ruling.verdict !== 'AC' || checker.kind !== 'program') return failure ?? ruling;
  return checkByProgram(dispute, checker, run.files?.[TESTLIB_OUTPUT] ?? NOTHING);
}

async function invocationOf(
  { own, testCase }: Dispute,
  role: ProgramRole,
  arbiter: CheckerProgram,
): Promise<Invocation> {
  const { args, collect } = CONVENTIONS[arbiter.protocol];
  const { input, answer } = testCase;
  return { ...(await own.invoke(role, arbiter, args)), files: { input, answer }, collect };
}

function rulingIn(
  { own, testCase }: Dispute,
  { role, arbiter, limits }: { role: ProgramRole; arbiter: CheckerProgram; limits: Limits },
  run: Omit<InteractorExecution, 'unprompted'>,
): Ruling {
  // An uncaught exception exits with 1, which testlib would take for a wrong answer.
  const hasCrashed = run.signal !== null || run.crash?.exception !== undefined;
  const failure = hasCrashed ? judgeRun(limits, run)?.message : (breachOf(limits, run) ?? threadDeathOf(run));
  if (failure) throw failureOf(role, arbiter, failure, run);
  try {
    return CONVENTIONS[arbiter.protocol].read(run, worthOf(own.problem, testCase));
  } catch (error) {
    throw failureOf(role, arbiter, messageOf(error), run);
  }
}
