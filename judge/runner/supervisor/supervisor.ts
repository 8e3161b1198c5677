import { MessageError } from '../../messages/error.ts';
import { MACHINE_FAULTS } from '../../messages/machine.ts';
import { findFileLayer, type Layer } from '../../model/isolation.ts';
import type { InteractionMeasurement, MeasurementPair, Runner, RunnerJob, RunnerKind } from '../runner.ts';
import { createScratch, resetScratch } from '../scratch.ts';
import { cachedSupervisor, compileSupervisor, supervisorRevision } from './binary.ts';
import { probeSupervisor, type SupervisorProcess, startSupervisor } from './process.ts';
import { provesConfinement } from './proof.ts';
import { CANCEL, decodeResults, encodeRequest, type RunResult } from './protocol.ts';

/** Learns which of the `wanted` layers work here. No supervisor stays running until a runner gets its first job. */
export async function openSupervisor(temporary: string, wanted: readonly Layer[]): Promise<RunnerKind> {
  const revision = supervisorRevision();
  const args = [createScratch(temporary), ...wanted];
  const probeCached = async (): Promise<Probed | undefined> => {
    const cached = cachedSupervisor(revision);
    return cached === undefined ? undefined : probe(cached, args).catch(() => undefined);
  };
  const probeFresh = async (): Promise<Probed> => {
    const fresh = await compileSupervisor(revision, temporary);
    return (await probeCached()) ?? probe(fresh, args);
  };
  const { binary, layers } = (await probeCached()) ?? (await probeFresh());
  const create = (): Runner => createRunner(binary, layers, createScratch(temporary));
  const fileLayer = findFileLayer(layers);
  if (fileLayer && !(await provesConfinement({ binary, revision, layers, temporary, create }))) {
    const others = wanted.filter((layer) => layer !== fileLayer);
    return openSupervisor(temporary, others);
  }
  return {
    name: 'supervisor',
    revision,
    isolation: layers,
    approximate: false,
    create,
    close: async () => {},
  };
}

interface Probed {
  readonly binary: string;
  readonly layers: readonly string[];
}

async function probe(binary: string, args: readonly string[]): Promise<Probed> {
  return { binary, layers: probeSupervisor(binary, args) };
}

function createRunner(binary: string, layers: readonly string[], scratch: string): Runner {
  const scratchIsMounted = layers.includes('mount-namespace');
  let current: SupervisorProcess | undefined;
  let starting: Promise<SupervisorProcess> | undefined;

  async function start(): Promise<SupervisorProcess> {
    const started = await startSupervisor(binary, [scratch, ...layers]);
    const lost = layers.filter((layer) => !started.layers.includes(layer));
    if (lost.length === 0) return started;
    await started.close();
    throw new MessageError(MACHINE_FAULTS.lostLayers({ layers: lost.join(', ') }));
  }

  async function request(jobs: readonly RunnerJob[], signal: AbortSignal): Promise<InteractionMeasurement[]> {
    signal.throwIfAborted();
    if (!current?.alive) {
      starting = start();
      current = await starting;
    }
    const supervisor = current;
    signal.throwIfAborted();
    if (!scratchIsMounted) resetScratch(scratch);
    const cancel = (): void => supervisor.tell(CANCEL);
    signal.addEventListener('abort', cancel);
    try {
      const results = (await supervisor.ask(encodeRequest(jobs, scratch, scratchIsMounted))) as RunResult[];
      signal.throwIfAborted();
      return decodeResults(jobs, results);
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  return {
    scratch,
    run: async (job, signal) => (await request([job], signal))[0] as InteractionMeasurement,
    runInteraction: async (a, b, signal) => (await request([a, b], signal)) as MeasurementPair,
    close: async () => (await starting?.catch(() => undefined))?.close(),
  };
}
