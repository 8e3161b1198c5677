import type { Queue } from 'bullmq';
import type { Executor, ToolchainName } from '../executor/executor.ts';
import type { Connection } from './connection.ts';
import type { LanguageKeys } from './language-keys.ts';
import { NAMES } from './protocol.ts';

/** The description that a worker publishes about itself. */
export interface WorkerInfo extends Pick<Executor, 'slots' | 'machine' | 'warnings'> {
  readonly id: string;
  readonly name: string;
  readonly version: string;
  readonly revision: string;
  /** The languages for which the worker has a toolchain. */
  readonly languages: Readonly<Record<string, ToolchainName & LanguageKeys>>;
  /** The installed Python packages. A worker of an earlier build does not list them. */
  readonly packages?: readonly string[];
}

export const HEARTBEAT_MS = 500;
const LEASE_MS = 4000;

export async function registerWorker({ redis }: Connection, worker: WorkerInfo): Promise<void> {
  await redis.set(NAMES.lease(worker.id), 1, 'PX', LEASE_MS);
  await redis.hset(NAMES.workers, worker.id, JSON.stringify(worker));
}

/** Extends a worker's lease. Returns false if the lease or the record is gone: clients then do not see the worker. */
export async function renew({ redis }: Connection, id: string): Promise<boolean> {
  return (await redis.pexpire(NAMES.lease(id), LEASE_MS)) === 1 && (await redis.hexists(NAMES.workers, id)) === 1;
}

/** Returns the workers that are alive, and removes the queues and records of the others. */
export async function listLiveWorkers(connection: Connection): Promise<WorkerInfo[]> {
  const listed = Object.entries(await connection.redis.hgetall(NAMES.workers));
  const alive = await Promise.all(listed.map(([id]) => isAlive(connection, id)));
  for (const [id] of listed.filter((_, index) => !alive[index])) await unregisterWorker(connection, id);
  return listed.filter((_, index) => alive[index]).map(([, text]) => JSON.parse(text) as WorkerInfo);
}

/** A killed worker stops listening at once. A frozen or unreachable one seems to listen, but its lease expires. */
async function isAlive({ redis }: Connection, id: string): Promise<boolean> {
  const [leases, [, listeners]] = await Promise.all([
    redis.exists(NAMES.lease(id)),
    redis.pubsub('NUMSUB', NAMES.cancellations(id)),
  ]);
  return leases === 1 && Number(listeners) > 0;
}

export async function unregisterWorker(connection: Connection, id: string): Promise<void> {
  await connection.redis.del(NAMES.lease(id));
  const queue = queueOf(connection, id);
  // An error is ignored, because another judge may be removing the same queue.
  await queue.obliterate({ force: true }).catch(() => {});
  await queue.close();
  await connection.redis.hdel(NAMES.workers, id);
}

export function queueOf({ bull, redis }: Connection, id: string): Queue {
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const options = { prefix: NAMES.prefix, defaultJobOptions, skipMetasUpdate: true, skipVersionCheck: true };
  // A lost server is reported by the connection.
  return new bull.Queue(id, { ...options, connection: redis }).on('error', () => {});
}
