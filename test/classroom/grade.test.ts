import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { defaultFolderName } from '../../judge/classroom/out-folder.ts';
import { packageRoot } from '../../judge/files/package.ts';
import type { Report } from '../../judge/model/report/report.ts';
import { renderJson } from '../../judge/reporters/formats/json.ts';
import { type Files, folderOf, readText, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';
import { RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';

const GRADE = ['grade', 'class', '--out', 'out'];
const classOf = (files: Files) => folderOf({ ...sumProblem({ scoring: 'each' }), ...files });
const grade = (root: string, ...flags: string[]) => reportOf(root, [...GRADE, ...flags]);
const gradesOf = ({ students = [] }: Report) => Object.fromEntries(students.map((s) => [s.id, s.total ?? s.status]));
const runsOf = ({ results }: Report) => results.flatMap(({ cases }) => cases).filter(({ cached }) => !cached).length;

it('runs nothing where it cannot confine, short of consent, and nothing in a dry run', async () => {
  const root = classOf({ 'class/s1/a.ts': RIGHT, 'class/s2/a.ts': RIGHT, 'class/s2/b.ts': WRONG });
  const refused = await judge(root, [...GRADE, '--runner', 'portable']);
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('--allow-unconfined')]);
  const dry = await grade(root, '--runner', 'portable', '--dry-run');
  expect([dry.exitCode, dry.results, gradesOf(dry)]).toEqual([1, [], { s1: 'graded', s2: 'ambiguous' }]);
  expect(existsSync(join(root, 'out'))).toBe(false);
  expect(gradesOf(await grade(root, '--runner', 'portable', '--allow-unconfined'))).toMatchObject({ s1: 100 });
});

it('needs no more attention once the policy scores what cannot be read', async () => {
  const policy = 'students: { s2: { score: { sum: 50 }, reason: seen in person } }';
  const root = classOf({ 'class/s1/a.ts': RIGHT, 'class/s2/a.rar': 'Rar!', 'policy.yaml': policy });
  expect((await judge(root, [...GRADE, '--dry-run'])).stdout).toContain('Needs attention (1)');
  expect((await grade(root, '--dry-run', '--policy', 'policy.yaml')).exitCode).toBe(0);
});

it("gives one student's entry to no other whose id is alike", async () => {
  const policy = 'students: { 007: { entry: { sum: b.ts } } }';
  const root = classOf({ 'class/007/b.ts': RIGHT, 'class/7/main.ts': RIGHT, 'class/7/b.ts': WRONG, 'p.yaml': policy });
  const { students = [] } = await grade(root, '--dry-run', '--policy', 'p.yaml');
  expect(students.map(({ marks }) => marks[0].solution).sort()).toEqual(['007/b.ts', '7/main.ts']);
});

it('lets --roster-id settle the gradebook, beside a roster with other headings', async () => {
  const root = classOf({
    ...{ 'class/1/a.ts': RIGHT, 'class/2/a.ts': RIGHT, 'roster.csv': 'Student No.,Name\n1,A\n2,B\n' },
    'book.csv': 'Student,ID,SIS User ID,Grade\nA,1,2,\nB,2,1,\n',
  });
  const sheets = ['--roster', 'roster.csv', '--gradebook', 'book.csv', '--roster-id', 'ID'];
  expect((await grade(root, '--dry-run', ...sheets)).exitCode).toBe(0);
});

it('gives a second download the same folder, and another assignment its own', () => {
  const downloads = ['hw_2026-03-01-10-00-00.zip', 'hw_2026-03-04-09-30-00 (1).zip', 'hw (2).zip'];
  expect(downloads.map((name) => defaultFolderName(name, ['sum']))).toEqual(['hw-sum', 'hw-sum', 'hw-sum']);
  const long = `${'course '.repeat(9)}.zip`;
  expect(defaultFolderName(long, ['sum'])).not.toBe(defaultFolderName(long, ['product']));
});

describe.runIf(needs('Linux', process.platform === 'linux'))('on Linux', () => {
  it('regrades only what changed, whatever became of the cache, and says whose grade moved', async () => {
    const wrongAnswer = SUM_CASES.with(1, { ...SUM_CASES[1], output: '-2\n' });
    const root = classOf({
      ...sumProblem({ scoring: 'each' }, wrongAnswer),
      ...{ 'class/s1/a.ts': RIGHT, 'class/s2/a.ts': WRONG, 'class/s3/a.ts': 'let let = ;' },
    });
    const first = await grade(root);
    expect([first.exitCode, gradesOf(first)]).toEqual([0, { s1: 66.67, s2: 33.33, s3: 0 }]);
    expect(readText(root, 'out/.gitignore')).toBe('*\n');
    const stored = readText(root, 'out/report.json');
    expect(stored).toBe(renderJson(JSON.parse(stored)));
    rmSync(join(root, '.judge'), { recursive: true });
    const second = await grade(writeFiles(root, sumProblem({ scoring: 'each' })));
    expect([runsOf(second), gradesOf(second)]).toEqual([2, { s1: 100, s2: 0, s3: 0 }]);
    expect(second.students?.map(({ previous }) => previous?.total)).toEqual([66.67, 33.33, undefined]);

    const before = readText(root, 'out/report.json') + readText(root, 'out/outcomes.log');
    const appeal = await judge(root, [...GRADE, '--student', 's2', '--no-cache']);
    expect(appeal.stdout).toContain(second.results[1].sourceHash);
    expect(readText(root, 'out/report.json') + readText(root, 'out/outcomes.log')).toBe(before);
    expect(runsOf(await grade(root, '--no-cache'))).toBe(6);
    expect((await judge(root, GRADE)).stdout).toMatch(/^Wrote to out\/: report\.json, [^/]+, feedback\/$/m);
  });

  it('leaves a student whose toolchain is missing without a grade, until it is there', async () => {
    const settings = { languages: { javascript: { command: 'no-such-node' } } };
    const root = classOf({ 'judge.yaml': settings, 'class/s1/a.js': RIGHT, 'class/s2/a.ts': RIGHT });
    const broken = await grade(root);
    expect([broken.exitCode, gradesOf(broken)]).toEqual([3, { s1: 'error', s2: 100 }]);
    expect(gradesOf(await grade(writeFiles(root, { 'judge.yaml': '' })))).toEqual({ s1: 100, s2: 100 });
  });

  it('resumes after kill -9', async () => {
    const slow = (n: number) => [`class/s${n}/a.ts`, `${RIGHT}setTimeout(() => {}, ${100 + n});`];
    const root = classOf(Object.fromEntries([1, 2, 3].map(slow)));
    const killed = judge(root, [...GRADE, '--no-cache']);
    const hasOutcome = () => existsSync(join(root, 'out/outcomes.log')) && readText(root, 'out/outcomes.log') !== '';
    await vi.waitUntil(hasOutcome, { timeout: 60_000, interval: 10 });
    killed.kill('SIGKILL');
    await killed;
    const resumed = await grade(root);
    expect(gradesOf(resumed)).toEqual({ s1: 100, s2: 100, s3: 100 });
    expect(runsOf(resumed)).toBeLessThan(9);
  });

  it("refuses another assignment's folder, and grades one who is not on the roster", async () => {
    const root = classOf({ 'class/7/a.ts': RIGHT, 'class/9/a.ts': RIGHT, 'roster.csv': 'id,name\n007,A\n008,B\n' });
    const graded = await grade(root, '--roster', 'roster.csv');
    expect([graded.exitCode, gradesOf(graded)]).toEqual([1, { '007': 100, '008': 'missing', 9: 100 }]);
    const other = await judge(writeFiles(root, { 'resit/7/a.ts': WRONG }), ['grade', 'resit', '--out', 'out']);
    expect([other.exitCode, other.stderr]).toEqual([2, expect.stringContaining('another assignment')]);
  });

  it.runIf(needs('gcc'))('grades the example class as the guide says', async () => {
    const out = folderOf();
    const [, command = ''] = /npm run judge -- (grade [^`]+)/.exec(readText(packageRoot, 'docs/teaching.md')) ?? [];
    const report = await reportOf(packageRoot, [
      ...command.split(/[\s\\]+/).filter(Boolean),
      '--no-cache',
      '--out',
      out,
    ]);
    expect(gradesOf(report)).toEqual({ 101: 102, 102: 56, 103: 66, 104: 7, 105: 'missing', 106: 39 });
    expect(readText(out, 'gradebook.csv')).toMatch(/^Student A,101,0001,a,Morning,20\.40$/m);
    expect(report.similarity?.pairs.map(({ left, right }) => [left.student, right.student])).toEqual([['101', '103']]);
    expect(readdirSync(join(out, 'feedback'))).toHaveLength(6);
  });
});

it.runIf(needs('python3'))(
  "does not offer the teacher's listed solutions to students, though a library holds them",
  async () => {
    const root = classOf({
      'judge.yaml': { libraries: ['code'], solutions: ['code/mine'] },
      'code/shared.py': 'print(sum(map(int, input().split())))\n',
      'code/mine/sum.py': 'print(sum(map(int, input().split())))\n',
      'class/copies.py': 'import mine.sum\n',
      'class/shares.py': 'import shared\n',
    });
    const { results } = await reportOf(root, GRADE);
    expect(results.map(({ student, verdict }) => `${student} ${verdict}`)).toEqual(['copies RE', 'shares AC']);
  },
);
