import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, it, onTestFinished, vi } from 'vitest';
import { languagesOf } from '../../judge/languages/registry.ts';
import { WorkReader } from '../../judge/regression/watch/reader.ts';
import { watchSaves } from '../../judge/regression/watch/saves.ts';
import { selectWork } from '../../judge/workspace/selection.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { gradeScript } from '../grading/scripted.ts';
import { type Files, folderOf, readText, writeFiles } from '../support/folder.ts';
import { JUDGE, judge, PLAIN_ENV } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';
import { RIGHT, sumProblem, WRONG } from '../support/sum.ts';

const PATIENCE = { timeout: 50_000, interval: 20 };

function startWatching(files: Files) {
  const root = folderOf(files);
  const watcher = judge(root, ['run', '--watch', '--jobs', '1']);
  onTestFinished(() => void watcher.kill('SIGKILL'));
  let log = '';
  watcher.stderr.on('data', (text) => {
    log += text;
  });
  /** What the next round says on stderr. */
  const round = async (edits: Files = {}) => {
    writeFiles(root, edits);
    await vi.waitUntil(() => log.includes('Watching for saves'), PATIENCE);
    const said = log;
    log = '';
    return said;
  };
  const verdicts = () => JSON.parse(readText(root, 'reports/report.json')).results.map(({ verdict }) => verdict);
  return { root, watcher, round, verdicts, log: () => log };
}

const judgedIn = (said: string) => [...said.matchAll(/^\[.*sum\/(\w)/gm)].map(([, name]) => name);

it('judges what a save affects, last failures first, and outlives a faulty file', async () => {
  const files = { ...sumProblem(), 'solutions/sum/a.ts': RIGHT, 'solutions/sum/b.ts': RIGHT };
  const { root, watcher, round, verdicts } = startWatching(files);
  expect(judgedIn(await round())).toEqual(['a', 'b']);
  expect(judgedIn(await round({ 'solutions/sum/b.ts': WRONG, 'notes.txt': 'no matter' }))).toEqual(['b']);
  expect(verdicts()).toEqual(['AC', 'WA']);
  expect(await round({ 'problems/sum.yaml': 'limitz: 1' })).toContain('problems/sum.yaml:1');
  expect(judgedIn(await round(sumProblem({ scoring: 'each' })))).toEqual(['b', 'a']);
  expect(judgedIn(await round({ 'solutions/sum/c/main.ts': RIGHT }))).toEqual(['c']);
  rmSync(join(root, 'solutions/sum/b.ts'));
  await round();
  expect(verdicts()).toEqual(['AC', 'AC']);
  watcher.kill('SIGINT');
  const { exitCode, stdout } = await watcher;
  expect(exitCode).toBe(130);
  expect(stdout).toContain('still solutions/sum/b.ts: WA');
});

it('sees a save of data that lies outside the workspace', async () => {
  const data = folderOf({ answer: '3\n' });
  const cases = [{ input: '1 2', outputFile: join(data, 'answer') }];
  const { round, verdicts } = startWatching({ ...sumProblem({}, cases), 'solutions/sum/a.ts': RIGHT });
  await round();
  writeFiles(data, { answer: '4\n' });
  await round();
  expect(verdicts()).toEqual(['WA']);
});

it('reads again only what a save bears on, among many problems', async () => {
  const ids = Array.from({ length: 24 }, (_, n) => `p${n}`);
  const limits = { time: '5s', memory: '256MB' };
  const filesOf = (id: string) => ({
    [`problems/${id}.yaml`]: { limits },
    [`testcases/${id}.yaml`]: { cases: [{ input: '', outputFile: id === 'p1' ? 'link.out' : `${id}.out` }] },
    [`testcases/${id}.out`]: '3',
  });
  const root = folderOf({
    ...Object.assign({}, ...ids.map(filesOf)),
    'judge.yaml': { libraries: ['lib'] },
    'lib/three.ts': 'export const three = 3;',
    'solutions/p0/a.ts': "import { three } from 'three'; console.log(three);",
    'solutions/p1/a.ts': 'console.log(3);',
    'solutions/p2/a.ts': 'console.log(3);',
  });
  symlinkSync('p9.out', join(root, 'testcases/link.out'));
  const reader = new WorkReader((load) => {
    const workspace = openWorkspace(root);
    return { workspace, work: selectWork(workspace, languagesOf(workspace.settings), {}, load) };
  });
  let last = reader.read([]);
  const save = (edits: Files) => {
    writeFiles(root, edits);
    const before = last;
    last = reader.read(Object.keys(edits).map((name) => join(root, name)));
    return {
      read: last.selection.work.problems
        .filter((one) => !before.selection.work.problems.includes(one))
        .map(({ id }) => id),
      changed: [...last.fingerprints].flatMap(([name, key]) =>
        before.fingerprints.get(name) === key ? [] : name.slice(0, 2),
      ),
    };
  };
  expect(save({ 'solutions/p2/a.ts': 'console.log(4);' })).toEqual({ read: ['p2'], changed: ['p2'] });
  expect(save({ 'lib/three.ts': 'export const three = 4;' })).toEqual({ read: ['p0'], changed: ['p0'] });
  expect(() => save({ 'testcases/p9.out': '4', 'problems/p5.yaml': 'limitz: 1' })).toThrow('problems/p5.yaml');
  expect(save({ 'problems/p5.yaml': { limits } })).toEqual({ read: ['p1'], changed: ['p1'] });
  expect(save({ 'judge.yaml': { libraries: ['lib'], timeScale: 2 } }).changed).toEqual(['p0', 'p1', 'p2']);
});

it('reports a file that goes, comes back and goes again amid other saves', async () => {
  const root = folderOf({ 'a.txt': '1' });
  const saves = await watchSaves([root], new AbortController().signal, vi.fn(), () => false);
  onTestFinished(() => saves.close());
  let count = 0;
  const busy = setInterval(() => writeFiles(root, { [`busy${count++}.txt`]: '' }), 10);
  const remove = () => rmSync(join(root, 'a.txt'));
  for (const step of [remove, () => writeFiles(root, { 'a.txt': '2' }), remove]) {
    step();
    await sleep(250);
  }
  clearInterval(busy);
  expect(await saves.next()).toContain(join(root, 'a.txt'));
});

it('cancels the run in flight', async () => {
  const { root, round, verdicts, log } = startWatching({
    ...sumProblem({ limits: { time: '60s', memory: '256MB' } }),
    'solutions/sum/a.ts': RIGHT,
    'solutions/sum/b.ts': 'setTimeout(() => {}, 90_000);',
  });
  await vi.waitUntil(() => judgedIn(log()).length > 0, PATIENCE);
  expect(existsSync(join(root, 'reports/report.json'))).toBe(false);
  expect(judgedIn(await round({ 'solutions/sum/b.ts': RIGHT }))).toEqual(['a', 'b']);
  expect(verdicts()).toEqual(['AC', 'AC']);
});

it.runIf(process.platform === 'linux' && needs('script')).each([
  ['q', 0],
  ['\x03', 130],
])('on a terminal clears the screen, takes Enter, ends on %j and restores the mode', async (key, exitCode) => {
  const root = folderOf({ ...sumProblem(), 'solutions/sum/a.ts': RIGHT });
  const command = `stty -g; '${process.execPath}' '${JUDGE}' run --watch; echo "exit $?"; stty -g`;
  const env = { ...PLAIN_ENV, TERM: 'xterm', NO_COLOR: '1', SHELL: '/bin/sh' };
  const terminal = execa('script', ['-qec', command, '/dev/null'], { cwd: root, env, reject: false, timeout: 55_000 });
  onTestFinished(() => void terminal.kill());
  let log = '';
  terminal.stdout.on('data', (text) => {
    log += text;
  });
  const screenOf = (round: number) =>
    vi.waitUntil(() => log.split('\x1b[2J')[round]?.match(/.*q quits/s)?.[0], PATIENCE);
  await screenOf(1);
  writeFiles(root, { 'solutions/sum/a.ts': WRONG });
  expect(await screenOf(2)).toMatch(/solutions\/sum\/a\.ts changed at \d\d:\d\d:\d\d/);
  terminal.stdin.write('\r');
  expect(await screenOf(3)).toMatch(/Started at.*WA on case/s);
  terminal.stdin.write(key);
  await terminal;
  const lines = log.trim().split(/\r?\n/);
  expect(lines.slice(-2)).toEqual([`exit ${exitCode}`, lines[0]]);
});

it('starts the cases that last failed first, with the same result', async () => {
  const acts = [{}, { prints: 'no' }, {}, { prints: 'no' }, {}];
  const { jobs, verdicts } = await gradeScript({ acts, urgent: () => ['c3'] });
  expect(jobs[0].input.hash).toBe((await gradeScript({ acts, allCases: true })).jobs[3].input.hash);
  expect(verdicts).toBe('AC WA SKIP SKIP SKIP');
});
