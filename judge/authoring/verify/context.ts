import pLimit from 'p-limit';
import type { Executor } from '../../executor/executor.ts';
import type { Session } from '../../executor/session.ts';
import type { ProblemTools } from '../../grading/problem-programs/tools.ts';
import type { VerifyFinding } from '../../model/commands/verify.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { Case, Problem } from '../../model/problem.ts';

/** What the checks of one problem share. */
export interface VerifyContext {
  readonly problem: Problem;
  readonly session: Session & { readonly signal: AbortSignal };
  readonly tools: ProblemTools;
  /** Those that are typed, or could be generated. */
  readonly cases: readonly Case[];
  /** Lays a failure at the door of the problem, or of the machine. */
  classifyFailure(message: string): VerifyFinding;
}

/**
 * To `judge run`, a broken generator and a full disk are the same JE. Here the first is what we are looking for. An
 * executor rejects only where we or the machine failed, so a failure that quotes no rejection is the problem's own.
 */
export function trackExecutorErrors(inner: Executor): {
  executor: Executor;
  classifyFailure: VerifyContext['classifyFailure'];
} {
  const executorErrors = new Set<string>();
  const note = (error: unknown): never => {
    executorErrors.add(messageOf(error));
    throw error;
  };
  return {
    executor: {
      ...inner,
      build: (job, signal) => inner.build(job, signal).catch(note),
      execute: (job, signal) => inner.execute(job, signal).catch(note),
    },
    classifyFailure: (message) => ({
      state: [...executorErrors].some((one) => message.includes(one)) ? 'error' : 'fault',
      message,
    }),
  };
}

/** Asks on all workers what is wrong with each case. A rejection is an answer too. */
export async function collectFindings<Item extends { readonly name: string }>(
  { session, classifyFailure }: VerifyContext,
  items: readonly Item[],
  findFault: (item: Item) => Promise<string | undefined>,
): Promise<VerifyFinding[]> {
  const findings = await pLimit(session.executor.slots).map(items, async (item) => {
    const message = session.signal.aborted ? undefined : await findFault(item).catch(messageOf);
    return message === undefined ? [] : [{ ...classifyFailure(message), cases: [item.name] }];
  });
  return findings.flat();
}
