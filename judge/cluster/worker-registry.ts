import type { Queue } from 'bullmq';
import type { Executor, ToolchainName } from '../executor/executor.ts';
import type { Connection } from './connection.ts';
import { NAMES } from './protocol.ts';

/** What a worker says of itself. */
export interface WorkerInfo extends Pick<Executor, 'slots' | 'machine' | 'warnings'> {
  readonly id: string;
  readonly name: string;
  readonly version: string;
  readonly revision: string;
  /** Those that it has a toolchain for. */
  readonly languages: Readonly<
    Record<string, ToolchainName & { readonly settingsKey: string; readonly filesKey: string }>
  >;
}

export const HEARTBEAT_MS = 500;
const LEASE_MS = 4000;

export async function registerWorker({ redis }: Connection, worker: WorkerInfo): Promise<void> {
  await redis.set(NAMES.lease(worker.id), 1, 'PX', LEASE_MS);
  await redis.hset(NAMES.workers, worker.id, JSON.stringify(worker));
}

/** False once the lease has run out: the worker's jobs have then gone to others. */
export async function renew({ redis }: Connection, id: string): Promise<boolean> {
  return (await redis.pexpire(NAMES.lease(id), LEASE_MS)) === 1;
}

/** The workers that are alive. What the others left behind is removed. */
export async function listLiveWorkers(connection: Connection): Promise<WorkerInfo[]> {
  const listed = Object.entries(await connection.redis.hgetall(NAMES.workers));
  const leases = listed.length > 0 ? await connection.redis.mget(listed.map(([id]) => NAMES.lease(id))) : [];
  for (const [id] of listed.filter((_, index) => !leases[index])) await unregisterWorker(connection, id);
  return listed.filter((_, index) => leases[index]).map(([, text]) => JSON.parse(text) as WorkerInfo);
}

export async function unregisterWorker(connection: Connection, id: string): Promise<void> {
  await connection.redis.del(NAMES.lease(id));
  const queue = queueOf(connection, id);
  // Another judge may be removing it too.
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
