import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { reportSchema } from '../../judge/model/report/report.ts';
import { folderOf, readText } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { READ, RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';

const ONE_CASE = SUM_CASES.slice(0, 1);
const verdictsOf = ({ results: [{ cases }] }) => cases.map(({ verdict }) => verdict).join(' ');

describe('groups', () => {
  const groups = [
    { name: 'whole', points: 30 },
    { name: 'parts', points: 70, scoring: 'each' },
  ];
  const cases = groups.flatMap(({ name: group }) => SUM_CASES.map(({ input, output }) => ({ group, input, output })));
  const files = { ...sumProblem({ groups }, cases), 'solutions/sum/abs.ts': `${READ}console.log(Math.abs(a + b));` };

  it.each([
    [['--jobs', '1'], 'AC WA SKIP AC WA AC'],
    [['--jobs', '8'], 'AC WA SKIP AC WA AC'],
    [['--all-cases'], 'AC WA AC AC WA AC'],
  ])('score the same with %j', async (flags, verdicts) => {
    const report = await reportOf(folderOf(files), ['run', ...flags]);
    expect(verdictsOf(report)).toBe(verdicts);
    const result = { verdict: 'WA', score: 46.67, groups: [{ score: 0 }, { score: 46.67 }] };
    expect(report).toMatchObject({ exitCode: 1, complete: true, results: [result] });
  });
});

describe('the exit code', () => {
  it.each([
    [0, 'a failure that is expected', { 'a.ts': ['WA', 'TLE'] }, { 'solutions/sum/a.ts': WRONG }],
    [1, 'a pass that is not', { 'a.ts': 'TLE' }, { 'solutions/sum/a.ts': RIGHT }],
    [3, 'a JE beside a failure', {}, { 'solutions/sum/a.ts': WRONG, 'solutions/sum/b.py': 'print(3)' }],
  ])('is %d for %s', async (exitCode, _, expected, solutions) => {
    const settings = { languages: { python: { command: 'no-such-python' } } };
    const root = folderOf({ ...sumProblem({ expect: expected }, ONE_CASE), ...solutions, 'judge.yaml': settings });
    expect(await judge(root, ['run'])).toMatchObject({ exitCode });
  });

  it.each([
    [['--job', '2'], {}, /Did you mean --jobs/],
    [['--jobs', '0'], {}, /whole number/],
    [['--time-scale', 'fast'], {}, /number above 0/],
    [['--format', 'jsno'], {}, /Did you mean "json"/],
    [['--case', 'smaple'], {}, /Did you mean "sample"/],
    [['--out', 'problems/sum.yaml'], {}, /is not a folder/],
    [[], { 'solutions/sum/a.ts': undefined }, /nothing to judge/],
    [[], { 'problems/sum.yaml': 'limits:\n  time: soon\n  memory: 1GB\n' }, /^problems\/sum\.yaml:2: /],
    [['--require-isolation', '--runner', 'portable'], {}, /read the answers.*Nothing was run/s],
  ])('is 2 for %j %j, with the cause on stderr alone', async (flags, files, message) => {
    const root = folderOf({ ...sumProblem(), 'solutions/sum/a.ts': RIGHT, ...files });
    const { exitCode, stdout, stderr } = await judge(root, ['run', '--json', ...flags]);
    expect({ exitCode, stdout, stderr }).toEqual({ exitCode: 2, stdout: '', stderr: expect.stringMatching(message) });
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(join(root, 'reports/report.json'))).toBe(false);
  });
});

it('prints the report and nothing else with --json, and warns on stderr', async () => {
  const root = folderOf({ ...sumProblem({}, ONE_CASE), 'solutions/sum/a.ts': WRONG });
  const { stdout, stderr } = await judge(root, ['run', '--json', '--runner', 'portable'], {
    env: { FORCE_COLOR: '1' },
  });
  expect(reportSchema.parse(JSON.parse(stdout))).toEqual(JSON.parse(readText(root, 'reports/report.json')));
  expect(stderr).toContain('not confined');
});

it('prints plain lines to a pipe, and writes the formats asked for where it is asked to', async () => {
  const root = folderOf({ ...sumProblem({}, ONE_CASE), 'solutions/sum/풀이.ts': WRONG });
  const elsewhere = folderOf();
  const { stdout, stderr } = await judge(elsewhere, ['-C', root, 'run', '--out', 'out', '--format', 'md']);
  expect(stdout).toMatch(/풀이\.ts +WA/);
  expect(stdout + stderr).not.toContain('\x1b');
  expect(readdirSync(join(elsewhere, 'out'))).toEqual(['.judge-written.json', 'report.md']);
});

it('gives no score for --case, and lets --time-scale outrank judge.yaml', async () => {
  const root = folderOf({ ...sumProblem(), 'solutions/sum/a.ts': RIGHT, 'judge.yaml': { timeScale: 3 } });
  const flags = ['run', '--case', 'negative'];
  const result = { verdict: 'AC', score: null, cases: [{ name: 'negative' }], limits: { cpuMs: 30_000 } };
  expect(await reportOf(root, flags)).toMatchObject({ exitCode: 0, complete: false, timeScale: 3, results: [result] });
  const scaled = await reportOf(root, [...flags, '--time-scale', '0.0001']);
  expect(scaled).toMatchObject({ timeScale: 0.0001, results: [{ verdict: 'TLE', limits: { cpuMs: 1 } }] });
});
