import type { Layer } from '../model/isolation.ts';
import type { JoinedMeasurement, Runner, RunnerJob, RunnerKind } from './runner.ts';
import { createScratch, resetScratch } from './scratch.ts';
import { cachedSupervisor, compileSupervisor, supervisorRevision } from './supervisor-binary.ts';
import { type SupervisorProcess, startSupervisor } from './supervisor-process.ts';
import { type Answer, CANCEL, decodeAnswers, encodeRequest } from './supervisor-protocol.ts';

interface Worker {
  readonly scratch: string;
  readonly process?: SupervisorProcess;
}

/** Starts one supervisor to learn which of the `wanted` layers work here. It then serves as the first runner. */
export async function openSupervised(temporary: string, wanted: readonly Layer[]): Promise<RunnerKind> {
  const revision = supervisorRevision();
  const scratch = createScratch(temporary);
  let binary = cachedSupervisor(revision) ?? '';
  let first = binary ? await startSupervisor(binary, [scratch, ...wanted]).catch(() => undefined) : undefined;
  if (!first) {
    binary = await compileSupervisor(revision, temporary);
    first = await startSupervisor(binary, [scratch, ...wanted]);
  }
  const { layers } = first;
  const spare: Worker[] = [{ scratch, process: first }];
  return {
    name: 'supervisor',
    revision,
    isolation: layers,
    approximate: false,
    create: () => createRunner(binary, layers, spare.pop() ?? { scratch: createScratch(temporary) }),
    close: async () => spare.pop()?.process?.close(),
  };
}

function createRunner(binary: string, layers: readonly string[], worker: Worker): Runner {
  const { scratch } = worker;
  const scratchIsMounted = layers.includes('mount-namespace');
  let current = worker.process;

  async function restart(): Promise<SupervisorProcess> {
    const started = await startSupervisor(binary, [scratch, ...layers]);
    const lost = layers.filter((layer) => !started.layers.includes(layer));
    if (lost.length === 0) return started;
    await started.close();
    throw new Error(`A worker could not set up ${lost.join(', ')}, which the first one had.`);
  }

  async function request(jobs: readonly RunnerJob[], signal: AbortSignal): Promise<JoinedMeasurement[]> {
    if (!current?.alive) current = await restart();
    const supervisor = current;
    signal.throwIfAborted();
    if (!scratchIsMounted) resetScratch(scratch);
    const cancel = (): void => supervisor.tell(CANCEL);
    signal.addEventListener('abort', cancel);
    try {
      const answers = (await supervisor.ask(encodeRequest(jobs, scratch, scratchIsMounted))) as Answer[];
      signal.throwIfAborted();
      return decodeAnswers(jobs, answers);
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  return {
    scratch,
    run: async (job, signal) => (await request([job], signal))[0] as JoinedMeasurement,
    runJoined: async (a, b, signal) => (await request([a, b], signal)) as [JoinedMeasurement, JoinedMeasurement],
    close: async () => current?.close(),
  };
}
