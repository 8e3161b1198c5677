import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { QUEUE } from '../messages/cluster.ts';
import { causeOfError, MessageError } from '../messages/error.ts';
import { RedisBlobStore } from './blob-store.ts';
import type { Connection } from './connection.ts';
import { type Envelope, envelopeSchema, NAMES, type Reply, taskSchema } from './protocol.ts';
import type { Client, TaskRunner } from './task-runner.ts';
import {
  HEARTBEAT_MS,
  listLiveWorkers,
  registerWorker,
  renew,
  unregisterWorker,
  type WorkerInfo,
} from './worker-registry.ts';

interface ClientState extends Client {
  readonly leaving: AbortController;
  /** The controller that cancels each job, by job id. A cancellation can arrive before its job. */
  readonly jobs: Map<string, AbortController>;
  readonly underWay: Set<Promise<unknown>>;
}

/** Serves tasks under one worker id and one connection. Clients send unanswered tasks to other workers. */
export class WorkerSession {
  readonly #clients = new Map<string, ClientState>();
  #isOver = false;

  constructor(
    private readonly connection: Connection,
    private readonly info: WorkerInfo,
    private readonly runner: TaskRunner,
    private readonly folder: string,
  ) {}

  /** Serves tasks until the session ends. It always rejects, even when `stop` ends it. */
  async work(stop: AbortSignal, onReady: () => void): Promise<never> {
    const { connection, info } = this;
    const ending = AbortSignal.any([stop, connection.lost]);
    await connection.listen(NAMES.cancellations(info.id), (text) => {
      const [client = '', id = ''] = text.split(' ');
      jobOf(this.#clientState(client), id).abort();
    });
    // Clients send a lost worker's jobs again, so BullMQ must not.
    const options = { prefix: NAMES.prefix, concurrency: info.slots, skipStalledCheck: true };
    const worker = new connection.bull.Worker(info.id, ({ data }) => this.#take(data).catch(connection.close), {
      ...options,
      connection: await connection.link(),
    });
    worker.on('error', connection.close);
    ending.addEventListener('abort', () => {
      this.#isOver = true;
    });
    try {
      await listLiveWorkers(connection);
      await registerWorker(connection, info);
      onReady();
      while (await renew(connection, info.id)) {
        await this.#removeAbsentClients();
        await sleep(HEARTBEAT_MS, undefined, { signal: ending });
      }
      throw new Error('This worker was silent for too long, or Redis lost its record. Its jobs are sent again.');
    } catch (error) {
      throw connection.lost.reason ?? error;
    } finally {
      this.#isOver = true;
      await Promise.all([...this.#clients.values()].map((state) => this.#removeClient(state)));
      await worker.close(true);
      await unregisterWorker(connection, info.id).catch(() => {});
    }
  }

  async #take(data: unknown): Promise<void> {
    const envelope = envelopeSchema.safeParse(data).data;
    if (!envelope || this.#isOver) return;
    const state = this.#clientState(envelope.client);
    const job = jobOf(state, envelope.id);
    const answer = this.#answer(envelope, state, job.signal);
    state.underWay.add(answer);
    const reply = await answer;
    state.underWay.delete(answer);
    state.jobs.delete(envelope.id);
    if (job.signal.aborted || this.#isOver) return;
    await this.connection.redis.publish(NAMES.replies(state.id), JSON.stringify(reply));
  }

  async #answer({ id, version, task }: Envelope, state: ClientState, signal: AbortSignal): Promise<Reply> {
    try {
      signal.throwIfAborted();
      if (version !== this.info.version)
        throw new MessageError(QUEUE.wrongVersion({ own: this.info.version, wanted: version }));
      const { data } = taskSchema.safeParse(task);
      if (!data) throw new MessageError(QUEUE.malformed());
      return { id, outcome: await this.runner.perform(data, state, signal) };
    } catch (error) {
      return { id, error: causeOfError(error) };
    }
  }

  #clientState(id: string): ClientState {
    const known = this.#clients.get(id);
    if (known) return known;
    const leaving = new AbortController();
    setMaxListeners(0, leaving.signal);
    const blobs = new RedisBlobStore(this.connection.redis, id, this.folder);
    const state: ClientState = { id, blobs, leaving, signal: leaving.signal, jobs: new Map(), underWay: new Set() };
    this.#clients.set(id, state);
    return state;
  }

  /** Removes clients that do not listen for replies. That shows that a client has ended, even if it crashed. */
  async #removeAbsentClients(): Promise<void> {
    for (const state of [...this.#clients.values()]) {
      const [, listeners] = await this.connection.redis.pubsub('NUMSUB', NAMES.replies(state.id));
      if (Number(listeners) === 0) this.#removeClient(state).catch(this.connection.close);
    }
  }

  async #removeClient(state: ClientState): Promise<void> {
    this.#clients.delete(state.id);
    for (const controller of [state.leaving, ...state.jobs.values()]) controller.abort();
    await Promise.all(state.underWay);
    this.runner.forget(state.id);
  }
}

function jobOf({ jobs }: ClientState, id: string): AbortController {
  const job = jobs.get(id) ?? new AbortController();
  jobs.set(id, job);
  return job;
}
