import { type Session, withSession } from '../../../executor/session.ts';
import { InputError, messageOf } from '../../../model/diagnostic.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { sessionOptionsOf } from '../../flag-values.ts';
import { warn } from '../../output.ts';
import type { RunnerFlags } from '../../shared-options.ts';

/** Opens a session for one file. A folder that is no workspace gets no cache, so nothing is left in it. */
export function withFileSession<Outcome>(
  workspace: OpenedWorkspace,
  flags: RunnerFlags & { readonly debug?: boolean },
  entry: string,
  work: (session: Session) => Promise<Outcome>,
): Promise<Outcome | { readonly judgeError: string }> {
  const options = sessionOptionsOf(flags);
  const cache = workspace.problemIds.length > 0 && !flags.debug && options.cache;
  return withSession(workspace, { ...options, cache, hidden: [entry] }, async (session) => {
    try {
      return await work(session);
    } catch (error) {
      if (error instanceof InputError) throw error;
      return { judgeError: messageOf(error) };
    } finally {
      for (const text of session.executor.warnings) warn(text);
    }
  });
}
