import { randomUUID } from 'node:crypto';
import { describe, expect, it, onTestFinished } from 'vitest';
import { connect } from '../../judge/cluster/connection.ts';
import { Dispatcher } from '../../judge/cluster/dispatcher.ts';
import { NAMES } from '../../judge/cluster/protocol.ts';
import { WorkerPool } from '../../judge/cluster/worker-pool.ts';
import { queueOf } from '../../judge/cluster/worker-registry.ts';
import { WorkerSession } from '../../judge/cluster/worker-session.ts';
import { contentOf } from '../../judge/files/content.ts';
import { judgeVersion } from '../../judge/files/package.ts';
import { folderOf } from '../support/folder.ts';
import { needs } from '../support/requirements.ts';
import { inEnglish } from '../support/words.ts';
import { startCluster } from './cluster.ts';

const WAIT = { timeout: 30_000, interval: 10 };
const never = new AbortController().signal;

/** A worker with one slot, in this process. It answers each build with the entry's name, once `gate` has resolved. */
async function startWorker(url: string, { version = judgeVersion(), gate = Promise.resolve() }) {
  const connection = await connect(url);
  const info = { id: randomUUID(), name: 'stub', version, slots: 1, machine: {}, warnings: [], languages: {} };
  const runner = { perform: ({ build }) => gate.then(() => build.source.entry), forget() {} };
  const session = new WorkerSession(connection, info, runner, folderOf());
  const stop = new AbortController();
  let ending: Promise<string>;
  await new Promise((onReady) => {
    ending = session.work(stop.signal, onReady).catch(String).finally(connection.close);
  });
  onTestFinished(async () => {
    stop.abort();
    await ending;
  });
  return { id: info.id, ending };
}

async function startClient(url: string) {
  const connection = await connect(url);
  const pool = new WorkerPool(connection, {}, false);
  const dispatcher = new Dispatcher(connection, pool, folderOf());
  onTestFinished(() => dispatcher.close());
  await pool.refresh();
  await dispatcher.open();
  const build = async (entry: string) => {
    const source = { language: 'c', entry, files: { [entry]: contentOf(Buffer.from(entry)) }, libraries: [] };
    const request = { task: { build: { source, typecheck: false } }, languages: [], builders: new Set<string>() };
    return (await dispatcher.send(request, never)).outcome;
  };
  return { connection, pool, build };
}

describe.runIf(needs('redis-server'))('a client', { timeout: 60_000 }, () => {
  it('sends a job again if Redis loses its data or its place in the queue, and leaves other jobs alone', async () => {
    const { url, redis } = await startCluster();
    let openGate = () => {};
    const worker = await startWorker(url, { gate: new Promise((resolve) => (openGate = resolve)) });
    const { build } = await startClient(url);
    const keyOf = (name: string) => `${NAMES.prefix}:${worker.id}:${name}`;
    const idsIn = (list: string) => redis.lrange(keyOf(list), 0, -1);
    try {
      const running = build('running');
      await expect.poll(() => idsIn('active'), WAIT).toHaveLength(1);
      const outcomes = Promise.all([running, ...['a', 'b', 'c'].map(build)]);
      await expect.poll(() => idsIn('wait'), WAIT).toHaveLength(3);
      const [unlisted, deleted, kept] = await idsIn('wait');
      await redis.multi().lrem(keyOf('wait'), 0, unlisted).del(keyOf(deleted)).exec();
      await expect.poll(() => idsIn('wait'), WAIT).toHaveLength(4);
      expect((await idsIn('wait')).slice(2)).toEqual([deleted, kept]);
      // A worker that meets a deleted job reconnects, and this one cannot.
      await redis.lrem(keyOf('wait'), 0, deleted);
      openGate();
      expect(await outcomes).toEqual(['running', 'a', 'b', 'c']);
    } finally {
      openGate();
    }
  });

  it('fails its jobs if Redis is emptied', async () => {
    const { url, redis } = await startCluster();
    let openGate = () => {};
    const worker = await startWorker(url, { gate: new Promise((resolve) => (openGate = resolve)) });
    const { build } = await startClient(url);
    const failure = build('a').catch(String);
    await expect.poll(() => redis.llen(`${NAMES.prefix}:${worker.id}:active`), WAIT).toBe(1);
    await redis.flushall();
    expect(await failure.finally(openGate)).toContain('Redis has lost the data of this run');
  });

  it('does not use a worker of another version, and that worker refuses its jobs', async () => {
    const { url } = await startCluster();
    const worker = await startWorker(url, { version: '0.0.1' });
    const { connection, pool } = await startClient(url);
    expect(pool.workers.size).toBe(0);
    expect(inEnglish(pool.warnings)).toEqual([
      `The worker stub is not used: it runs judge 0.0.1, and this is ${judgeVersion()}.`,
    ]);

    const envelope = { client: randomUUID(), id: randomUUID(), version: judgeVersion(), task: {} };
    const replies = [];
    await connection.listen(NAMES.replies(envelope.client), (text) => replies.push(JSON.parse(text)));
    await queueOf(connection, worker.id).add('task', envelope);
    const error = { id: 'queue.wrongVersion', values: { own: '0.0.1', wanted: judgeVersion() } };
    await expect.poll(() => replies, WAIT).toEqual([{ id: envelope.id, error }]);
  });

  it('drops a worker whose lease has expired, and a worker notices that its lease or record is gone', async () => {
    const { url, redis } = await startCluster();
    const [silent, forgotten] = await Promise.all([startWorker(url, {}), startWorker(url, {})]);
    const { pool } = await startClient(url);
    expect(await redis.pttl(NAMES.lease(silent.id))).toBeGreaterThan(0);
    await redis.del(NAMES.lease(silent.id));
    await pool.refresh();
    expect([...pool.workers.keys()]).toEqual([forgotten.id]);
    await redis.hdel(NAMES.workers, forgotten.id);
    for (const { ending } of [silent, forgotten]) expect(await ending).toContain('Redis lost its record');
  });
});
