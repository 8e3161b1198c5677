import { type AddressInfo, createServer } from 'node:net';
import { execa, type ResultPromise } from 'execa';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { type Files, folderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';

export const PASSWORD = 'open-sesame-42';

/** A Redis server of the test's own, on loopback. It and its workers end with the test. */
export async function startCluster(...settings: string[]) {
  const port = await freePort();
  const options = ['--port', `${port}`, '--bind', '127.0.0.1', '--requirepass', PASSWORD, '--save', ''];
  const server = execa('redis-server', [...options, ...settings], { cwd: folderOf(), reject: false, timeout: 100_000 });
  await started(server, 'Ready to accept');
  const redis = new Redis({ host: '127.0.0.1', port, password: PASSWORD, retryStrategy: null }).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const startWorker = async (name: string, env = {}, files: Files = {}) => {
    const args = [
      'worker',
      '--queue',
      `redis://127.0.0.1:${port}`,
      '--name',
      name,
      '--jobs',
      '1',
      '--allow-unconfined',
    ];
    const process = judge(folderOf(files), args, { env: { ...env, JUDGE_QUEUE_PASSWORD: PASSWORD } });
    await started(process, 'is ready');
    return { process };
  };
  return { server, redis, port, url, startWorker };
}

function started(child: Pick<ResultPromise, 'stdout' | 'stderr' | 'kill' | 'then'>, words: string) {
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on('data', (text) => String(text).includes(words) && resolve(undefined));
    }
    child.then(({ stderr }) => reject(new Error(`It ended early: ${stderr}`)));
  });
}

export async function freePort() {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}
