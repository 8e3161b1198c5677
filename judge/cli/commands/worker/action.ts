import { hostname } from 'node:os';
import { serve } from '../../../cluster/serve.ts';
import { withSession } from '../../../executor/session.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openWorkspaceOrFolder } from '../../locate.ts';
import { warn } from '../../output.ts';
import type { WorkerFlags } from './options.ts';

export async function worker(flags: WorkerFlags): Promise<ExitCode> {
  const { queue: url, name = hostname() } = flags;
  if (url === undefined) throw new InputError('Say where the jobs are, with --queue redis://HOST:PORT.');
  // The address may hold a password, so the command line is hidden from `ps`.
  process.title = 'judge worker';
  const signal = listenForInterrupt();
  const log = (line: string): void => void process.stderr.write(`${line}\n`);
  await withSession(
    openWorkspaceOrFolder(flags),
    { ...sessionOptionsOf(flags), cache: false, untrusted: !flags.allowUnconfined },
    (session) => {
      for (const text of session.executor.warnings) warn(text);
      return serve(session, { url, name, signal, log });
    },
  );
  return EXIT.interrupted;
}
