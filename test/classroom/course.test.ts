import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openCourse } from '../../judge/classroom/course.ts';
import { scoreStudent } from '../../judge/classroom/marks.ts';
import { namesAgree } from '../../judge/classroom/sheets/names.ts';
import { statusIn } from '../../judge/classroom/sheets/status.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import type { Problem } from '../../judge/model/problem.ts';
import { folderOf } from '../support/folder.ts';
import { inEnglish } from '../support/words.ts';

interface Given {
  readonly sheet?: string;
  readonly policy?: string;
  readonly problems?: string[];
}

async function open(paths: string[], { sheet, policy, problems = ['sum'] }: Given = {}) {
  const files = Object.fromEntries(paths.map((path) => [`in/${path}`, 'print(1)\n']));
  const root = folderOf({ ...files, 'sheet.csv': sheet, 'policy.yaml': policy });
  const named = (name: string) => ({ path: join(root, name), shownAs: name });
  const course = await openCourse(
    {
      input: named('in'),
      roster: sheet ? named('sheet.csv') : undefined,
      policy: policy ? named('policy.yaml') : undefined,
      skip: [],
    },
    {
      problems: problems.map((id) => ({ id, title: id, groups: [] }) as unknown as Problem),
      kinds: languagesOf({ languages: {} }),
      signal: new AbortController().signal,
    },
  );
  onTestFinished(course.close);
  const students = course.members.map((member) => scoreStudent(member, course));
  const work = Object.fromEntries(
    students.map(({ id, marks }) => [id, marks.map((mark) => mark.solution?.split('/').at(-1) ?? mark.state).join()]),
  );
  return { ...course, students, work };
}

const moodle = (owner: string, file = 'a.py') => `${owner}_assignsubmission_file/${file}`;
const TEAMS = [moodle('Team A_12', 'a.py'), moodle('R&amp;D 2_13', 'b.py'), moodle('Default group', 'c.py')];
const MEMBERS = ['11,Ann,Team A', '12,Bob,R&D_2', '13,Cy,Team A', '14,Di,Default group', '15,Ed,Idle'];

it.each([
  ['Identifier,Full name,Group', 'Participant '],
  ['Tunniste,Koko nimi,Ryhmä', 'Osallistuja '],
  ['id,name,team', ''],
])("gives a team's work to its members: %s", async (header, word) => {
  const { work, assignment } = await open(TEAMS, { sheet: [header, ...MEMBERS.map((row) => word + row)].join('\n') });
  expect(work).toEqual({ 11: 'a.py', 12: 'b.py', 13: 'a.py', 14: 'c.py', 15: 'absent' });
  expect(assignment.files.map(({ student }) => student).sort()).toEqual(['11', '12', '13', '14']);
});

it('puts no team in the row that has its number', async () => {
  const sheet = 'Identifier,Full name,Group\nParticipant 11,Ann,Team A\nParticipant 13,Cy,Renamed';
  const { work, students } = await open([moodle('Team A_12'), moodle('Team B_13', 'b.py')], { sheet });
  expect(work).toEqual({ 11: 'a.py', 13: 'absent', 'Team B_13': 'b.py' });
  expect(students.at(-1)?.unlisted).toBe(true);
});

it.each([
  ['Team A_12', 'id\n12'],
  ['Owls_12', 'Identifier,Full name\nParticipant 12,Bob'],
  ['Owls_12', 'Identifier,Full name\nParticipant 12,김민수'],
])('refuses %s where no column has the teams', async (owner, sheet) => {
  await expect(open([moodle(owner)], { sheet })).rejects.toThrow(/Group column/);
});

it('says where an id has two names', async () => {
  const sheet = 'Student,ID\n"Lee, Ann",101\n"Kim, Jiho",102';
  const { warnings } = await open(['leeann_101_9001_a.py', 'kimminsu_102_9002_a.py'], { sheet });
  expect(inEnglish(warnings)).toEqual([
    expect.stringMatching(/^sheet.csv:3: The id 102 is "Kim, Jiho" here, but "kimminsu"/),
  ]);
});

it.each([
  ['mllerjrg', 'Jörg Müller', true],
  ['smithbob', 'Bob Andrew Smith', true],
  ['민수김', '김민수', true],
  ['Team A-Ann Lee', 'Ann Lee', true],
  ['김민수', '김민지', false],
  ['Student 1', 'Student 12', false],
  ['kimminsu', '김민수', undefined],
])('compares %s with %s', (one, other, agrees) => {
  expect(namesAgree(one, other)).toBe(agrees);
});

it("takes lateness from Moodle's worksheet, and points out the rest", async () => {
  const statuses = [
    'Submitted for grading',
    'Submitted for grading - 1 day late',
    'Draft (not submitted)',
    'Lähetetty',
  ];
  const sheet = ['Identifier,Full name,Status', ...statuses.map((status, n) => `Participant ${n},N ${n},${status}`)];
  const paths = statuses.map((_, n) => moodle(`N ${n}_${n}`));
  await expect(open(paths, { sheet: sheet.join('\n'), policy: 'latePenalty: 20%' })).rejects.toThrow(/status for 3/);
  const policy = 'latePenalty: 20%\nstudents: { 3: { late: false } }';
  const { members, students, warnings } = await open(paths, { sheet: sheet.join('\n'), policy });
  expect(students.map(({ penalty }) => penalty)).toEqual([0, 0.2, 0, 0]);
  expect(members[1]?.submission?.lateSeconds).toBe(86_400);
  expect(inEnglish(warnings)).toEqual([
    expect.stringMatching(/of 2 .*draft/),
    expect.stringMatching(/of 3 .*cannot read/),
  ]);
  await expect(open(paths, { policy })).rejects.toThrow(/who was late/);
});

it.each([
  ['Submitted for grading - 2 days 3 hours late - Graded', 'submitted', 183_600],
  ['Submitted for grading - Extension granted until: Monday, 2 March 2026, 10:00 AM', 'submitted', undefined],
  ['Submitted for grading - 5 mins 1 sec late -  - ', 'submitted', 301],
  ['Zur Bewertung abgegeben - 1 Tag 2 Stunden später', 'submitted', 93_600],
  ['Remis pour évaluation - En retard de 3 heures 1 min', 'submitted', 10_860],
  ['評定のため提出 - 1 日 2 時間 遅く提出', 'submitted', 93_600],
  ['Borrador (no enviado) - 2 días después', 'draft', 172_800],
  ['No submission - Assignment is overdue by: 3 days', 'absent', undefined],
  ['No entregado', 'absent', undefined],
  ['Submitted for grading - 3 viikkoa', undefined, undefined],
])('reads the status %s', (cell, state, lateSeconds) => {
  expect(statusIn(cell)).toEqual({ state, lateSeconds });
});

it("reads Canvas's anonymous download, and joins it to nobody", async () => {
  const paths = ['anon_aB3xZ_9001_a.py', 'anon_aB3xZ_9004_notes.txt', 'LATE_anon_12345_9002_b.py'];
  const { work, students, warnings } = await open(paths, { sheet: 'id\n12345' });
  expect(work).toEqual({ 12345: 'absent', anon_12345: paths[2], anon_aB3xZ: paths[0] });
  expect(students.map(({ late }) => late)).toEqual([false, true, false]);
  expect(inEnglish(warnings)).toEqual([expect.stringContaining('anonymous')]);
});

it.each([
  [['a.py', 'b.py'], '', 'a.py,b.py'],
  [['a.py', 'b.py', 'c.py'], '', 'a.py,b.py'],
  [['a.py'], '', 'a.py,absent'],
  [['sum_max.py'], '', 'sum_max.py,absent'],
  [['a.py', 'b.py', 'c.py'], '{ late: true, reason: "a: b", entry: { max: a.py } }', 'b.py,a.py'],
  [['a.py'], '{ score: { sum: 0 }, reason: r }', 'absent,a.py'],
])('suggests one line that settles %j %s', async (names, decision, settled) => {
  const paths = [...names.map((name) => `007/${name}`), 's2/sum.py'];
  const problems = ['sum', 'max'];
  const before = await open(paths, { problems, policy: decision && `students:\n  007: ${decision}` });
  const lines = new Set(before.students[0]?.marks.flatMap(({ message }) => message?.split('in the policy: ')[1] ?? []));
  expect(lines.size).toBe(1);
  const after = await open(paths, { problems, policy: `students:\n  ${[...lines][0]}` });
  expect(after.work['007']).toBe(settled);
  expect(after.decisions.get('007')).toMatchObject(before.decisions.get('007') ?? {});
  expect(after.assignment.files.filter(({ fate }) => fate === 'unmatched')).toEqual([]);
});
