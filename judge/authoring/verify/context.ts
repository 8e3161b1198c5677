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
  /** The cases that are written by hand or were generated successfully. */
  readonly cases: readonly Case[];
  /** Decides whether the problem or the machine caused a failure. */
  classifyFailure(message: string): VerifyFinding;
}

/**
 * `judge verify` must tell a broken generator from a full disk, though both give JE. An executor rejects only if the
 * judge or the machine failed, so a failure whose message contains no such rejection is a fault of the problem.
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

/** Calls `findFault` on the items in parallel. An error that it throws becomes a finding too. */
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
