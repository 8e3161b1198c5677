import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { folderOf } from '../../support/folder.ts';
import { judge } from '../../support/judge.ts';
import { casesOf, problemOf } from './imported.ts';

const TASK = { name: 'A: "B" #1', timeLimit: 1500, memoryLimit: 128, tests: [{ input: '1 2\n', output: '3\n' }] };

async function listening(root: string) {
  const running = judge(root, ['import', 'companion', '--port', '0']);
  onTestFinished(() => void running.kill());
  const port = Number(/:(\d+)/.exec(String(await once(running.stdout, 'data')))?.[1]);
  const post = (body: unknown, headers = {}, method = 'POST') =>
    new Promise<number | undefined>((resolve) => {
      const options = { host: '127.0.0.1', port, method, headers: { 'content-type': 'application/json', ...headers } };
      const sent = request(options, (response) => resolve(response.resume().statusCode));
      sent.on('error', () => resolve(undefined)).end(JSON.stringify(body));
    });
  return { running, post };
}

describe('judge import companion', () => {
  it('takes a whole batch, and ends', async () => {
    const root = folderOf();
    const { running, post } = await listening(root);
    const batch = { id: 'contest', size: 4 };
    const origin = 'chrome-extension://abcdef';
    expect(await post({ ...TASK, batch, url: 'https://www.acmicpc.net/problem/1000' }, { origin })).toBe(200);
    await post({ ...TASK, batch, name: '../../Up' });
    await post({ ...TASK, batch, name: 'up', url: 'javascript:1' });
    await post({ ...TASK, batch, interactive: true });
    expect(await running).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('is interactive') });
    expect(readdirSync(join(root, 'problems'))).toEqual(['1000.yaml', 'up-2.yaml', 'up.yaml']);
    expect(problemOf(root, '1000')).toMatchObject({ title: TASK.name, limits: { cpuMs: 1500 } });
    expect(casesOf(root, '1000')).toMatchObject([{ sample: true, input: '1 2\n', answer: '3\n' }]);
    expect(readdirSync(join(root, 'solutions/1000'))).toEqual(['solution.ts']);
  });

  it('takes nothing from web pages or past its size, and ends on Ctrl-C', async () => {
    const root = folderOf();
    const { running, post } = await listening(root);
    const statuses = [
      await post(TASK, { origin: 'https://example.com' }),
      await post(TASK, { origin: 'null' }),
      await post(TASK, { host: 'example.com' }),
      await post(TASK, { 'content-type': 'text/plain' }),
      await post(undefined, {}, 'OPTIONS'),
      await post({ name: 1 }),
      await post(TASK, { 'content-length': 1e9 }),
    ];
    expect(statuses).toEqual([403, 403, 403, 415, 405, 400, 413]);
    expect(await post({ ...TASK, group: 'x'.repeat(9e6) }, { 'transfer-encoding': 'chunked' })).not.toBe(200);
    running.kill('SIGINT');
    expect((await running).exitCode).toBe(130);
    expect(readdirSync(root)).toEqual([]);
  });
});
