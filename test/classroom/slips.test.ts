import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { type Files, folderOf, readText, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { RIGHT, sumProblem } from '../support/sum.ts';

const workspaceOf = (keys: string, files: Files) =>
  folderOf({ ...sumProblem(), 'hw.yaml': `submissions: class\n${keys}\n`, ...files });
const DRY_RUN = ['grade', 'hw.yaml', '--dry-run'];
const ANN = { 'class/ann.ts': RIGHT };

it.each([
  [
    'due:\nlatePenalty: { perDay: 1%, max: }\nstudents:\n  ann:\n    late:',
    ANN,
    /:2: "due" has no.*"max".*:6: "late"/s,
  ],
  ['policy: p.yaml', { ...ANN, 'p.yaml': 'latePenalty: #10%' }, /p.yaml:1: "latePenalty" has no value/],
  ['latePenalty: 10%', { 'class/HW_ann_attempt_2026-03-01-10-00-00_a.ts': RIGHT }, /lose nothing.*`due`/s],
  ['latePenalty: 10%', { 'class/Ann_1_assignsubmission_file/a.ts': RIGHT }, /lose nothing.*worksheet/s],
  [
    'latePenalty: 10%\nstudents: { ann: { late: false } }',
    { 'class/HW_ann_attempt_2026-03-01-10-00-00_a.ts': RIGHT, 'class/HW_bo_attempt_2026-03-09-10-00-00_a.ts': RIGHT },
    /lose nothing.*`due`/s,
  ],
  ['gradebook: g.csv', { ...ANN, 'g.csv': 'id,Grade\nann,B+' }, /g.csv:2: .*other grades/s],
  [
    'roster: r.csv',
    { 'class/leeann_1_8_a.ts': RIGHT, 'class/kimbo_2_9_a.ts': RIGHT, 'r.csv': 'id,name\n1,Bo Kim\n2,Ann Lee' },
    /r.csv:2: .*belongs to 2/s,
  ],
])('grades nobody with %j', async (keys, files, cause) => {
  const { exitCode, stderr } = await judge(workspaceOf(keys, files), DRY_RUN);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(cause)]);
});

it.each([
  ['that the judge wrote', ''],
  ['that the teacher wrote', 'id,style,comment\nann,2,About HW1\n'],
])("refuses last week's sheet %s, and takes it in a regrade", async (_, sheet) => {
  const marks = 'manual: { style: 10 }\nmarks: m.csv';
  const root = workspaceOf(`title: HW1\n${marks}`, { ...ANN, 'late/ann.ts': RIGHT, 'm.csv': sheet });
  await judge(root, ['grade', 'hw.yaml']);
  expect(readText(join(root, 'm.csv'))).toContain('ann,');
  writeFiles(root, {
    'hw.yaml': `title: HW1\nsubmissions: late\n${marks}`,
    'hw2.yaml': `title: HW2\nsubmissions: late\nout: two\n${marks}`,
  });
  expect((await judge(root, DRY_RUN)).exitCode).toBe(0);
  const { exitCode, stderr } = await judge(root, ['grade', 'hw2.yaml']);
  expect([exitCode, stderr, existsSync(join(root, 'two'))]).toEqual([2, expect.stringMatching(/m.csv: .*HW1/), false]);
});

it.each([
  ['Brightspace', (name: string, at: number) => `class/${at}-70 - ${name} - Mar 1, 2027 900 PM/sum.ts`],
  ['Google Forms', (name: string) => `class/sum - ${name}.ts`],
])('joins %s to a gradebook by name, but not a name that two students share', async (_, pathOf) => {
  const root = workspaceOf('gradebook: g.csv\ncolumn: HW1', {
    ...Object.fromEntries(['Ann Lee', 'Bo Kim', 'bk2'].map((name, at) => [pathOf(name, at + 700), RIGHT])),
    'g.csv':
      'OrgDefinedId,Username,Last Name,First Name,HW1 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#1,#al,Lee,Ann,,#\n#2,#bk,Kim,Bo,,#\n#3,#bk2,Kim,Bo,,#\n',
  });
  const { students = [] } = await reportOf(root, DRY_RUN);
  expect(students.map(({ status }) => status)).toEqual(['graded', 'missing', 'graded', 'ambiguous']);
});

it('warns in a dry run of numbers in a column that it never filled', async () => {
  const root = workspaceOf('gradebook: g.csv', { ...ANN, 'g.csv': 'id,Grade\nann,35' });
  expect((await reportOf(root, DRY_RUN)).warnings).toContainEqual(expect.stringContaining('35 for ann'));
});

it("asks which of Canvas's numbered files is the solution", async () => {
  const files = { 'class/ann_1_8_part-1.ts': RIGHT, 'class/ann_1_9_part-2.ts': 'console.log(0);' };
  expect((await reportOf(workspaceOf('', files), DRY_RUN)).students).toMatchObject([{ status: 'ambiguous' }]);
  const chosen = workspaceOf('students: { 1: { entry: { sum: part-1.ts } } }', files);
  expect((await reportOf(chosen, ['grade', 'hw.yaml'])).students).toMatchObject([{ total: 100 }]);
});

it.each([
  ['41-70 - Ann Lee - Mar 1, 2027 900 PM', '/sum.ts'],
  ['sum - Ann Lee', '.ts'],
])('regrades a folder whose record and marks have the id %s', async (id, end) => {
  const root = workspaceOf('out: out\nmanual: { style: 10 }\nmarks: m.csv', {
    [`class/${id}${end}`]: RIGHT,
    'm.csv': `id,style\n"${id}",7\n`,
    'out/assignment.json': JSON.stringify({ input: 'class', problems: ['sum'], students: [id] }),
  });
  expect((await reportOf(root, ['grade', 'hw.yaml'])).students).toMatchObject([{ name: 'Ann Lee', total: 107 }]);
});

it('says where --force keeps the file that it replaces', async () => {
  const { stdout } = await judge(workspaceOf('', {}), ['new', 'hw', '--assignment', '--force']);
  expect(stdout).toContain('.judge-private/replaced');
});
