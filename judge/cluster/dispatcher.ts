import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { judgeVersion } from '../files/package.ts';
import { QUEUE } from '../messages/cluster.ts';
import { MessageError } from '../messages/error.ts';
import type { Content, ContentName } from '../model/content.ts';
import { MB } from '../model/units.ts';
import { RedisBlobStore } from './blob-store.ts';
import type { Connection } from './connection.ts';
import { LruCache } from './lru-cache.ts';
import { type Envelope, mapContents, NAMES, type OutputRef, type Reply } from './protocol.ts';
import type { Needs, RemoteWorker, WorkerPool } from './worker-pool.ts';
import { HEARTBEAT_MS } from './worker-registry.ts';

interface TaskRequest extends Needs {
  readonly task: object;
  /** The ids of the workers that have built the task's program. The worker that takes the task is added. */
  readonly builders: Set<string>;
}

/** One sending of a task, which waits for its reply. */
interface Attempt {
  readonly worker: RemoteWorker;
  /** How many checks in a row did not find the job in the worker's queue. It is undefined until the job is added. */
  misses?: number;
  settle(reply?: Reply): void;
  /** Tells the worker to drop the job, and settles with no reply. */
  cancel(): void;
}

const KEPT_BYTES = 512 * MB;
/** A task is given up when it or its worker is lost this many times, because it may be crashing the workers. */
const MAX_LOSSES = 5;
const MAX_FAILURES = 3;
/** A finished job leaves its queue while its reply is still on the way, so one miss does not show a loss. */
const MAX_MISSES = 3;

/** Sends tasks to workers. Each attempt has its own id, so a late reply from a lost worker is ignored. */
export class Dispatcher {
  readonly #client = randomUUID();
  readonly #waiting = new Map<string, Attempt>();
  readonly #blobs: RedisBlobStore;
  readonly #serialize: LruCache<ContentName>;

  constructor(
    private readonly connection: Connection,
    private readonly pool: WorkerPool,
    folder: string,
  ) {
    this.#blobs = new RedisBlobStore(connection.redis, this.#client, folder);
    const drop = (name: ContentName): void => void this.#blobs.remove(name.hash, name).catch(connection.close);
    this.#serialize = new LruCache(KEPT_BYTES, ({ sizeBytes }) => sizeBytes, drop);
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
    await this.#blobs.open();
    connection.lost.addEventListener('abort', () => {
      for (const { settle } of this.#waiting.values()) settle();
    });
    this.#watch().catch(connection.close);
  }

  async close(): Promise<void> {
    // If the connection to Redis is lost, the data expires by itself.
    await this.#blobs.close().catch(() => {});
    this.connection.close();
  }

  async send<Outcome>(request: TaskRequest, signal: AbortSignal): Promise<{ outcome: Outcome; worker: string }> {
    const releases: (() => void)[] = [];
    try {
      const task = await mapContents(request.task, (content) =>
        this.#serialize.borrow(content.hash, () => this.#upload(content), releases),
      );
      // A worker with a full disk fails fast and so looks the least busy. A failed task must go to another worker.
      const failed = new Set<string>();
      let failure: Error | undefined;
      for (let losses = 0; losses < MAX_LOSSES; ) {
        const untried = (await this.pool.workersFor(request, signal)).filter(({ id }) => !failed.has(id));
        signal.throwIfAborted();
        if (untried.length === 0 || failed.size === MAX_FAILURES) throw failure;
        const worker = choose(untried, request.builders);
        request.builders.add(worker.id);
        const reply = await this.#attempt(worker, task, signal);
        signal.throwIfAborted();
        if (!reply) losses += 1;
        else if ('error' in reply) {
          failed.add(worker.id);
          request.builders.delete(worker.id);
          failure = new MessageError(QUEUE.onWorker({ name: worker.name, error: reply.error }));
        } else {
          this.pool.noteUse(worker, request.languages);
          const outcome = await mapContents<OutputRef>(reply.outcome, (output) => this.#blobs.unpack(output));
          return { outcome: outcome as Outcome, worker: worker.name };
        }
      }
      throw new MessageError(QUEUE.jobLost({ count: MAX_LOSSES }));
    } catch (error) {
      this.connection.lost.throwIfAborted();
      throw error;
    } finally {
      for (const release of releases) release();
    }
  }

  async #upload(content: Content): Promise<ContentName> {
    await this.#blobs.put(content.hash, content);
    return content.toJSON();
  }

  /** Returns the worker's reply, or undefined if the task was cancelled, or the job, the worker or Redis was lost. */
  async #attempt(worker: RemoteWorker, task: unknown, signal: AbortSignal): Promise<Reply | undefined> {
    const id = randomUUID();
    const cancel = (): void => {
      this.connection.redis.publish(NAMES.cancellations(worker.id), `${this.#client} ${id}`).catch(() => {});
      this.#waiting.get(id)?.settle();
    };
    worker.load += 1;
    signal.addEventListener('abort', cancel);
    try {
      return await new Promise<Reply | undefined>((settle, fail) => {
        const attempt: Attempt = { worker, settle, cancel };
        this.#waiting.set(id, attempt);
        const envelope: Envelope = { client: this.#client, id, version: judgeVersion(), task };
        worker.queue
          .add('task', envelope, { jobId: id })
          .then(() => {
            attempt.misses = 0;
          })
          .catch((error) => (this.pool.workers.has(worker.id) ? fail(error) : settle(undefined)));
      });
    } finally {
      worker.load -= 1;
      signal.removeEventListener('abort', cancel);
      this.#waiting.delete(id);
    }
  }

  async #watch(): Promise<void> {
    for (;;) {
      await sleep(HEARTBEAT_MS, undefined, { signal: this.connection.lost });
      await this.#blobs.renew();
      await this.pool.refresh();
      for (const { worker, settle } of this.#waiting.values()) if (!this.pool.workers.has(worker.id)) settle();
      await Promise.all([...this.pool.workers.values()].map((worker) => this.#cancelLostJobs(worker)));
    }
  }

  /** Ends the attempts whose jobs are neither waiting nor running in Redis, so that `send` sends them again. */
  async #cancelLostJobs(worker: RemoteWorker): Promise<void> {
    const added = [...this.#waiting].filter(([, one]) => one.worker === worker && one.misses !== undefined);
    if (added.length === 0) return;
    const queued = new Set(await worker.queue.getRanges(['wait', 'active'], 0, -1));
    const checks = added.map(async ([id, attempt]) => {
      const isKept = queued.has(id) && (await this.connection.redis.exists(worker.queue.toKey(id))) === 1;
      attempt.misses = isKept ? 0 : (attempt.misses ?? 0) + 1;
      if (attempt.misses >= MAX_MISSES) attempt.cancel();
    });
    await Promise.all(checks);
  }
}

/** Chooses a free worker that has built the program, or else the least busy worker. */
function choose(workers: readonly RemoteWorker[], builders: ReadonlySet<string>): RemoteWorker {
  const cost = ({ id, load, slots }: RemoteWorker): number => load / slots - (load < slots && builders.has(id) ? 1 : 0);
  return workers.reduce((best, worker) => (cost(worker) < cost(best) ? worker : best));
}
