import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Session } from '../executor/session.ts';
import { judgeRevision, judgeVersion } from '../files/package.ts';
import { createTemporaryFolder } from '../files/temporary.ts';
import { listPackages } from '../languages/python/packages.ts';
import { languagesOf } from '../languages/registry.ts';
import { messageOf } from '../model/diagnostic.ts';
import { connect } from './connection.ts';
import { createLanguageKeys } from './language-keys.ts';
import { TaskRunner } from './task-runner.ts';
import type { WorkerInfo } from './worker-registry.ts';
import { WorkerSession } from './worker-session.ts';

interface ServeOptions {
  readonly url: string;
  readonly name: string;
  readonly signal: AbortSignal;
  log(line: string): void;
}

const RECONNECT_MS = 1000;

/** Serves tasks until the signal aborts. After its first connection, it reconnects whenever Redis is lost. */
export async function serve(session: Session, { url, name, signal, log }: ServeOptions): Promise<void> {
  const { slots, machine, warnings } = session.executor;
  const languages = await languagesHere(session);
  const packages = await listPackages(session.settings);
  const profile = {
    name,
    slots,
    machine,
    warnings,
    languages,
    packages,
    version: judgeVersion(),
    revision: judgeRevision(),
  };
  const runner = new TaskRunner(session.executor);
  const temporary = createTemporaryFolder();
  let hasServed = false;
  let lastError = '';
  while (!signal.aborted) {
    try {
      const connection = await connect(url);
      const workerSession = new WorkerSession(connection, { ...profile, id: randomUUID() }, runner, temporary.path);
      const onReady = (): void => {
        hasServed = true;
        lastError = '';
        log(`${name} is ready at ${connection.name}: ${slots} at once, in ${Object.keys(languages).join(', ')}.`);
      };
      await workerSession.work(signal, onReady).finally(connection.close);
    } catch (error) {
      if (signal.aborted) return;
      if (!hasServed) throw error;
      if (messageOf(error) !== lastError) log(`${messageOf(error)} Trying again.`);
      lastError = messageOf(error);
      await sleep(RECONNECT_MS);
    }
  }
}

async function languagesHere({ executor, settings }: Session): Promise<WorkerInfo['languages']> {
  const keysOf = createLanguageKeys(settings);
  const located = languagesOf(settings).map(async ({ id }) => {
    const toolchain = await executor.toolchain(id);
    return [id, { ...toolchain, ...keysOf(id) }] as const;
  });
  const outcomes = await Promise.allSettled(located);
  return Object.fromEntries(outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : [])));
}
