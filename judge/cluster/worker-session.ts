import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../model/diagnostic.ts';
import { RedisBlobStore } from './blob-store.ts';
import type { Connection } from './connection.ts';
import { type Envelope, envelopeSchema, NAMES, type Reply, taskSchema } from './protocol.ts';
import type { Client, TaskRunner } from './task-runner.ts';
import { BEAT_MS, callRoll, enrol, type Member, renew, strikeOff } from './worker-registry.ts';

interface Account extends Client {
  readonly leaving: AbortController;
  /** By id. A cancellation can arrive before its job. */
  readonly jobs: Map<string, AbortController>;
  readonly underWay: Set<Promise<unknown>>;
}

/** A worker's service under one id and one connection. Jobs that it leaves unanswered are sent elsewhere. */
export class WorkerSession {
  readonly #accounts = new Map<string, Account>();
  #isOver = false;

  constructor(
    private readonly connection: Connection,
    private readonly member: Member,
    private readonly bench: TaskRunner,
    private readonly folder: string,
  ) {}

  /** Rejects when it ends, which it does for `stop` too. */
  async work(stop: AbortSignal, onReady: () => void): Promise<never> {
    const { connection, member } = this;
    const ending = AbortSignal.any([stop, connection.lost]);
    await connection.listen(NAMES.cancellations(member.id), (text) => {
      const [client = '', id = ''] = text.split(' ');
      jobOf(this.#accountOf(client), id).abort();
    });
    // Clients send a lost worker's jobs again, so BullMQ must not.
    const options = { prefix: NAMES.prefix, concurrency: member.slots, skipStalledCheck: true };
    const worker = new connection.bull.Worker(member.id, ({ data }) => this.#take(data).catch(connection.close), {
      ...options,
      connection: await connection.link(),
    });
    worker.on('error', connection.close);
    ending.addEventListener('abort', () => {
      this.#isOver = true;
    });
    try {
      await callRoll(connection);
      await enrol(connection, member);
      onReady();
      while (await renew(connection, member.id)) {
        await this.#dismissAbsent();
        await sleep(BEAT_MS, undefined, { signal: ending });
      }
      throw new Error('This worker was silent for too long, and its jobs went to others.');
    } catch (error) {
      throw connection.lost.reason ?? error;
    } finally {
      this.#isOver = true;
      await Promise.all([...this.#accounts.values()].map((account) => this.#dismiss(account)));
      await worker.close(true);
      await strikeOff(connection, member.id).catch(() => {});
    }
  }

  async #take(data: unknown): Promise<void> {
    const envelope = envelopeSchema.safeParse(data).data;
    if (!envelope || this.#isOver) return;
    const account = this.#accountOf(envelope.client);
    const job = jobOf(account, envelope.id);
    const answer = this.#answer(envelope, account, job.signal);
    account.underWay.add(answer);
    const reply = await answer;
    account.underWay.delete(answer);
    account.jobs.delete(envelope.id);
    if (job.signal.aborted || this.#isOver) return;
    await this.connection.redis.publish(NAMES.replies(account.id), JSON.stringify(reply));
  }

  async #answer({ id, version, task }: Envelope, account: Account, signal: AbortSignal): Promise<Reply> {
    try {
      signal.throwIfAborted();
      if (version !== this.member.version) throw new Error(`It runs judge ${this.member.version}, not ${version}.`);
      const { data } = taskSchema.safeParse(task);
      if (!data) throw new Error('The job is malformed, or names a path outside its folder.');
      return { id, outcome: await this.bench.perform(data, account, signal) };
    } catch (error) {
      return { id, error: messageOf(error) };
    }
  }

  #accountOf(id: string): Account {
    const known = this.#accounts.get(id);
    if (known) return known;
    const leaving = new AbortController();
    setMaxListeners(0, leaving.signal);
    const depot = new RedisBlobStore(this.connection.redis, id, this.folder);
    const account: Account = { id, depot, leaving, signal: leaving.signal, jobs: new Map(), underWay: new Set() };
    this.#accounts.set(id, account);
    return account;
  }

  /** A client that has ended, however it did, no longer listens for replies. */
  async #dismissAbsent(): Promise<void> {
    for (const account of [...this.#accounts.values()]) {
      const [, listeners] = await this.connection.redis.pubsub('NUMSUB', NAMES.replies(account.id));
      if (Number(listeners) === 0) this.#dismiss(account).catch(this.connection.close);
    }
  }

  async #dismiss(account: Account): Promise<void> {
    this.#accounts.delete(account.id);
    for (const controller of [account.leaving, ...account.jobs.values()]) controller.abort();
    await Promise.all(account.underWay);
    this.bench.forget(account.id);
  }
}

function jobOf({ jobs }: Account, id: string): AbortController {
  const job = jobs.get(id) ?? new AbortController();
  jobs.set(id, job);
  return job;
}
