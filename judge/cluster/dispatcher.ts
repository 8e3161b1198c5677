import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { judgeVersion } from '../files/package.ts';
import type { Content, ContentName } from '../model/content.ts';
import { MB } from '../model/units.ts';
import { RedisBlobStore } from './blob-store.ts';
import type { Connection } from './connection.ts';
import { LruCache } from './lru-cache.ts';
import { type Envelope, mapContents, NAMES, type OutputRef, type Reply } from './protocol.ts';
import type { RemoteWorker, WorkerPool } from './worker-pool.ts';
import { BEAT_MS } from './worker-registry.ts';

interface Errand {
  readonly task: object;
  readonly languages: readonly string[];
  /** The ids of the workers that have built its program. Whoever takes it joins them. */
  readonly builders: Set<string>;
}

const KEPT_BYTES = 512 * MB;
/** A job that brings workers down must not do so for ever. */
const MAX_LOSSES = 5;
const MAX_FAILURES = 3;

/** Has each task done once. An attempt has an id of its own, so the late reply of a lost worker counts for nothing. */
export class Dispatcher {
  readonly #client = randomUUID();
  readonly #waiting = new Map<string, { hand: RemoteWorker; settle(reply?: Reply): void }>();
  readonly #depot: RedisBlobStore;
  readonly #sent: LruCache<ContentName>;

  constructor(
    private readonly connection: Connection,
    private readonly fleet: WorkerPool,
    folder: string,
  ) {
    this.#depot = new RedisBlobStore(connection.redis, this.#client, folder);
    const drop = (name: ContentName): void => void this.#depot.remove(name.hash, name).catch(connection.close);
    this.#sent = new LruCache(KEPT_BYTES, ({ sizeBytes }) => sizeBytes, drop);
  }

  async open(): Promise<void> {
    const { connection } = this;
    await connection.listen(NAMES.replies(this.#client), (text) => {
      try {
        const reply = JSON.parse(text) as Reply;
        this.#waiting.get(reply.id)?.settle(reply);
      } catch {
        connection.close('a reply could not be read');
      }
    });
    await this.#depot.open();
    connection.lost.addEventListener('abort', () => {
      for (const { settle } of this.#waiting.values()) settle();
    });
    this.#watch().catch(connection.close);
  }

  async close(): Promise<void> {
    // Where Redis is lost, the data expires.
    await this.#depot.close().catch(() => {});
    this.connection.close();
  }

  async send<Outcome>(errand: Errand, signal: AbortSignal): Promise<{ outcome: Outcome; worker: string }> {
    const returns: (() => void)[] = [];
    try {
      const task = await mapContents(errand.task, (content) =>
        this.#sent.borrow(content.hash, () => this.#upload(content), returns),
      );
      // A worker with a full disk fails fast, and so is always the least busy: others must get its jobs.
      const failed = new Set<string>();
      let failure: Error | undefined;
      for (let losses = 0; losses < MAX_LOSSES; ) {
        const untried = (await this.fleet.fitFor(errand.languages, signal)).filter(({ id }) => !failed.has(id));
        signal.throwIfAborted();
        if (untried.length === 0 || failed.size === MAX_FAILURES) throw failure;
        const hand = choose(untried, errand.builders);
        errand.builders.add(hand.id);
        const reply = await this.#attempt(hand, task, signal);
        signal.throwIfAborted();
        if (!reply) losses += 1;
        else if ('error' in reply) {
          failed.add(hand.id);
          errand.builders.delete(hand.id);
          failure = new Error(`On the worker ${hand.name}: ${reply.error}`);
        } else {
          this.fleet.noteUse(hand, errand.languages);
          const outcome = await mapContents<OutputRef>(reply.outcome, (parcel) => this.#depot.unpack(parcel));
          return { outcome: outcome as Outcome, worker: hand.name };
        }
      }
      throw new Error(`${MAX_LOSSES} workers in turn were lost while they had this job.`);
    } catch (error) {
      this.connection.lost.throwIfAborted();
      throw error;
    } finally {
      for (const giveBack of returns) giveBack();
    }
  }

  async #upload(content: Content): Promise<ContentName> {
    await this.#depot.put(content.hash, content);
    return content.toJSON();
  }

  /** Undefined where the job was called off, or the worker or Redis was lost. */
  async #attempt(hand: RemoteWorker, task: unknown, signal: AbortSignal): Promise<Reply | undefined> {
    const id = randomUUID();
    const cancel = (): void => {
      this.connection.redis.publish(NAMES.cancellations(hand.id), `${this.#client} ${id}`).catch(() => {});
      this.#waiting.get(id)?.settle();
    };
    hand.load += 1;
    signal.addEventListener('abort', cancel);
    try {
      return await new Promise<Reply | undefined>((settle, fail) => {
        this.#waiting.set(id, { hand, settle });
        const envelope: Envelope = { client: this.#client, id, version: judgeVersion(), task };
        hand.queue
          .add('task', envelope)
          .catch((error) => (this.fleet.hands.has(hand.id) ? fail(error) : settle(undefined)));
      });
    } finally {
      hand.load -= 1;
      signal.removeEventListener('abort', cancel);
      this.#waiting.delete(id);
    }
  }

  async #watch(): Promise<void> {
    for (;;) {
      await sleep(BEAT_MS, undefined, { signal: this.connection.lost });
      await this.#depot.renew();
      await this.fleet.refresh();
      for (const { hand, settle } of this.#waiting.values()) if (!this.fleet.hands.has(hand.id)) settle();
    }
  }
}

/** A free worker that has the program, or else the least busy. */
function choose(hands: readonly RemoteWorker[], builders: ReadonlySet<string>): RemoteWorker {
  const cost = ({ id, load, slots }: RemoteWorker): number => load / slots - (load < slots && builders.has(id) ? 1 : 0);
  return hands.reduce((best, hand) => (cost(hand) < cost(best) ? hand : best));
}
