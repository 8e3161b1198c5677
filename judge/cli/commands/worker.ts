import { hostname } from 'node:os';
import { serve } from '../../cluster/serve.ts';
import { withSession } from '../../executor/session.ts';
import { InputError } from '../../model/diagnostic.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import type { RunnerFlags } from '../flags.ts';
import { interruption } from '../interruption.ts';
import { workspaceOrBare } from '../locate.ts';
import { warn } from '../output.ts';

interface WorkerFlags extends RunnerFlags {
  readonly name?: string;
  readonly allowUnconfined?: boolean;
}

export async function worker(flags: WorkerFlags): Promise<ExitCode> {
  const { queue: url, name = hostname() } = flags;
  if (url === undefined) throw new InputError('Say where the jobs are, with --queue redis://HOST:PORT.');
  // The address may hold a password, which `ps` would go on showing.
  process.title = 'judge worker';
  const signal = interruption();
  const log = (line: string): void => void process.stderr.write(`${line}\n`);
  await withSession(
    workspaceOrBare(flags),
    { ...flags, cache: false, untrusted: !flags.allowUnconfined },
    (session) => {
      for (const text of session.executor.warnings) warn(text);
      return serve(session, { url, name, signal, log });
    },
  );
  return EXIT.interrupted;
}
