import { rmSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { connect } from '../../judge/cluster/connection.ts';
import { taskSchema } from '../../judge/cluster/protocol.ts';
import type { Report } from '../../judge/model/report/report.ts';
import { folderOf, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';
import { READ, RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';
import { freePort, PASSWORD, startCluster } from './cluster.ts';

const limits = { time: '10s', memory: '512MB' };
const FS = "const fs = require('fs'); const text = (n) => fs.readFileSync(process.argv[n], 'utf8').trim();\n";
const SLOW = `${READ}setTimeout(() => console.log(a + b), 400);`;
const WAIT = { timeout: 30_000, interval: 10 };
const verdictsOf = ({ results }: Report) =>
  results.map(({ solution, verdict, score, cases }) => [solution, verdict, score, cases.map((one) => one.verdict)]);

describe.runIf(needs('redis-server'))('a queue', { timeout: 90_000 }, () => {
  it('gives the verdicts of a local run, to two clients at once, despite a broken worker, and leaves nothing', async () => {
    const { url, redis, startWorker } = await startCluster();
    const TMPDIR = folderOf();
    const workers = await Promise.all([startWorker('one'), startWorker('two'), startWorker('broken', { TMPDIR })]);
    rmSync(TMPDIR, { recursive: true });
    const root = folderOf({
      ...sumProblem({ checker: { program: 'check.js', protocol: 'testlib' } }, SUM_CASES.slice(0, 1)),
      'problems/check.js': `${FS}process.exit(text(3) === text(4) ? 0 : 1);`,
      'solutions/sum/right.js': RIGHT,
      'solutions/sum/wrong.js': WRONG,
      'solutions/sum/broken.ts': 'const = ;',
      'problems/talk.yaml': { limits, interactor: { program: 'talk.js', protocol: 'kattis' } },
      'problems/talk.js': "console.log(7); process.stdin.once('data', (d) => process.exit(+d === 8 ? 42 : 43));",
      'testcases/talk.yaml': { cases: [{ input: '7' }] },
      'solutions/talk/next.js': "process.stdin.once('data', (d) => { console.log(+d + 1); process.exit(); });",
      'problems/unit.yaml': { limits, reference: 'one.js' },
      'testcases/unit.yaml': { cases: [{ suite: 'unit/one.test.js' }] },
      'testcases/unit/one.test.js': "it('is 1', () => expect(require('./one').one()).toBe(1));",
      'solutions/unit/one.js': 'exports.one = () => 1;',
      'solutions/unit/two.js': 'exports.one = () => 2;',
      'problems/echo.yaml': { limits },
      'testcases/echo.yaml': { cases: [{ inputFile: 'big.txt', outputFile: 'big.txt' }] },
      'testcases/big.txt': '0123456789\n'.repeat(300_000),
      'solutions/echo/copy.js': 'process.stdin.pipe(process.stdout);',
    });
    const queued = (out: string) => reportOf(root, ['run', '--queue', url, '--out', out]);
    const [local, first, second] = await Promise.all([reportOf(root), queued('a'), queued('b')]);
    expect(local.results.map(({ verdict }) => verdict)).toEqual(['AC', 'CE', 'AC', 'WA', 'AC', 'AC', 'WA']);
    expect([first, second].map(verdictsOf)).toEqual([local, local].map(verdictsOf));
    expect(new Set(first.results.flatMap(({ machine }) => machine ?? []))).toEqual(new Set(['one', 'two']));
    expect(JSON.stringify(first)).not.toContain(PASSWORD);
    for (const { process } of workers) {
      process.kill('SIGINT');
      expect((await process).exitCode).toBe(130);
    }
    expect(await redis.keys('*')).toEqual([]);
  });

  it('loses nothing with a killed worker, and gives a JE for other settings or a lost Redis', async () => {
    const { url, redis, server, startWorker } = await startCluster();
    const [doomed] = await Promise.all([startWorker('doomed'), startWorker('spared')]);
    const files = { ...sumProblem(), 'solutions/sum/slow.js': SLOW };
    const run = (more = {}) => reportOf(folderOf({ ...files, ...more }), ['run', '--queue', url]);
    const busy = async () => (await redis.keys('judge:*:active')).length;

    const survived = run();
    await expect.poll(busy, WAIT).toBe(2);
    doomed.process.kill('SIGKILL');
    const unlike = run({ 'judge.yaml': { languages: { javascript: { flags: ['--no-opt'] } } } });
    expect(verdictsOf(await survived)).toEqual([['solutions/sum/slow.js', 'AC', 100, ['AC', 'AC', 'AC']]]);
    expect((await unlike).results).toMatchObject([
      { verdict: 'JE', message: expect.stringContaining('other settings for javascript') },
    ]);

    const cutOff = run();
    await expect.poll(busy, WAIT).toBe(1);
    server.kill('SIGKILL');
    expect(await cutOff).toMatchObject({ exitCode: 3, results: [{ verdict: 'JE', score: null }] });
    expect(JSON.stringify(await cutOff)).toContain('was lost');
  });

  it('uses a worker whose workspace lies elsewhere, unless its readable files differ', async () => {
    const { url, startWorker } = await startCluster();
    const shared = {
      ...sumProblem({}, [{ input: '1 2', output: '3' }]),
      'judge.yaml': 'languages: { javascript: { readable: [helper] } }',
    };
    await startWorker('far', {}, { ...shared, 'helper/a': 'old' });
    const refuses = async (helper: string) => {
      const root = folderOf({ ...shared, 'helper/a': helper, 'solutions/sum/a.js': RIGHT });
      const { exitCode, results } = await reportOf(root, ['run', '--queue', url]);
      return [exitCode, /not the same on the worker far/.test(results[0].message)];
    };
    expect(await Promise.all(['old', 'new'].map(refuses))).toEqual([
      [0, false],
      [3, true],
    ]);
  });

  it.runIf(needs('javac'))('asks a worker for the same JUnit jars only for a suite', async () => {
    const { url, startWorker } = await startCluster();
    await startWorker('bare');
    const root = folderOf({
      'judge.yaml': 'languages: { java: { junit: jars } }',
      'jars/a.jar': '',
      ...sumProblem({ limits }, [{ input: '1 2', output: '3' }]),
      'solutions/sum/A.java': 'class A { public static void main(String[] a) { System.out.println(3); } }',
      'problems/unit.yaml': { limits, reference: 'A.java' },
      'testcases/unit.yaml': { cases: [{ suite: 'unit/ATest.java' }] },
      'testcases/unit/ATest.java': 'public class ATest { @org.junit.Test public void makes() { new A(); } }',
      'solutions/unit/A.java': 'public class A {}',
    });
    expect((await reportOf(root, ['run', '--queue', url])).results).toMatchObject([
      { verdict: 'AC' },
      { verdict: 'JE', message: expect.stringContaining('other settings for java') },
    ]);
  });

  it.runIf(needs('python3'))('sends a solution only to a worker that has the packages that it imports', async () => {
    const { url, startWorker } = await startCluster();
    const env = { PYTHONUSERBASE: folderOf() };
    const { stdout: site } = await execa('python3', ['-c', 'import site; print(site.USER_SITE)'], { env });
    writeFiles(site, { 'coursekit.py': 'THREE = 3' });
    const root = folderOf({
      ...sumProblem({ limits }, [{ input: '1 2', output: '3' }]),
      'solutions/sum/a.py': 'import coursekit\nprint(coursekit.THREE)',
      'solutions/sum/b.py': 'import sys\nprint(3)',
      'solutions/sum/c.py': 'import coursekitt',
    });
    const run = async () => JSON.parse((await judge(root, ['run', '--queue', url, '--json'], { env })).stdout).results;
    await startWorker('bare');
    const results = await run();
    expect(results.map(({ verdict }) => verdict)).toEqual(['JE', 'AC', 'RE']);
    expect(results[0].message).toContain('the worker bare cannot import coursekit');
    await startWorker('full', env);
    expect((await run())[0]).toMatchObject({ verdict: 'AC', machine: 'full' });
  });

  it('refuses to start without a worker, the password, an address or a usable Redis', async () => {
    const { url, port, server } = await startCluster();
    const [cluster, replica, full] = await Promise.all([
      startCluster('--cluster-enabled', 'yes', '--cluster-port', `${await freePort()}`),
      startCluster('--replicaof', '127.0.0.1', `${port}`),
      startCluster('--maxmemory', '1'),
    ]);
    const root = folderOf({ ...sumProblem(), 'solutions/sum/right.js': RIGHT });
    const refused = async (address: string, words: string, command = ['run']) => {
      const { exitCode, stderr } = await judge(root, [...command, '--queue', address]);
      expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining(words) });
      expect(stderr).not.toContain(PASSWORD);
      expect(stderr).not.toMatch(/^\s+at /m);
    };
    await Promise.all([
      refused(url, 'No worker'),
      refused(url.replace('@', 'x@'), 'another password'),
      expect(connect(`${url}/x`)).rejects.toThrow('--queue takes'),
      refused(cluster.url, 'is a cluster'),
      refused(cluster.url, 'is a cluster', ['worker', '--allow-unconfined']),
      expect(connect(`${cluster.url}/1`)).rejects.toThrow('is a cluster'),
      expect(connect(replica.url)).rejects.toThrow('is a read-only replica'),
      expect(connect(full.url)).rejects.toThrow('has no free memory'),
      expect(connect(`${url}/99`)).rejects.toThrow('no database with that number'),
    ]);
    server.kill();
    await server;
    await refused(url, 'cannot be reached');
  });
});

it('takes only paths that stay inside their folder', () => {
  const isTaken = (entry: string) => {
    const files = { [entry]: { hash: '0'.repeat(64), sizeBytes: 0 } };
    const source = { language: 'c', entry, files, libraries: [] };
    return taskSchema.safeParse({ build: { source, typecheck: false } }).success;
  };
  expect(['a/b.c', '..a.c', '../a.c', '/a.c', 'a/../../b.c', '', 'a\0'].filter(isTaken)).toEqual(['a/b.c', '..a.c']);
  expect(isTaken('a\\b.c')).toBe(process.platform !== 'win32');
});
