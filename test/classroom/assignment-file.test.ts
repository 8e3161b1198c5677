import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { readAssignmentFile, readAssignmentProblems } from '../../judge/cli/commands/grade/assignment-file.ts';
import { readGradeRequest } from '../../judge/cli/commands/grade/request.ts';
import { createAssignmentFile } from '../../judge/cli/commands/new/assignment-skeleton.ts';
import { jsonSchemas } from '../../judge/cli/json-schemas.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { faultsOf, folderOf, readText } from '../support/folder.ts';
import { reportOf } from '../support/judge.ts';
import { onLinux } from '../support/requirements.ts';
import { RIGHT, SUM_CASES, sumProblem, WRONG } from '../support/sum.ts';

function requestOf(text: string, typed = {}) {
  const root = folderOf({ ...sumProblem(), 'hw/class/s.ts': RIGHT, 'hw/1.yaml': text });
  return { root, ...readGradeRequest(typed, 'hw/1.yaml', openWorkspace(root)) };
}

it('reads flags as keys, with paths from the file, below the typed flags', () => {
  const keys = 'roster: ..\\r.csv\njobs: 3\nlang: ko\nformat: [md, csv]\nnoCache: yes\nshard: 1/2\nout: o';
  const request = requestOf(`submissions: class\n${keys}`, { lang: 'en', student: 's', cache: true });
  expect(request.flags).toMatchObject({ jobs: 3, lang: 'en', format: ['md', 'csv'], cache: false });
  expect(request.flags.shard).toBeUndefined();
  expect(request.files.roster?.path).toBe(join(request.root, 'r.csv'));
  expect(request.folder).toBe(join(request.root, 'hw/o'));
});

it.each([
  ['latePenalty: 20%', /1.yaml:1: .*submissions: hw1.zip/],
  ['submissions: gone.zip', /:1: There is no hw\/gone.zip/],
  ['submissions: class\nproblems: { summ: 4 }', /:2: .*Did you mean/],
  ['submissions: class\nproblems: { sum: 40% }', /:2: .*number of points/],
  ['submissions: class\nroster-id: x', /:2: .*"rosterId"/],
  ['submissions: class\njobs: many', /:2: .*whole number/],
  ['submissions: class\nteams: Group', /:2: .*roster or gradebook/],
  ['submissions: class\nshard: 1/2\nstudent: s', /:2: .*cannot be given with/],
])('refuses %j', (text, message) => {
  expect(faultsOf(() => requestOf(text))).toEqual([expect.stringMatching(message)]);
});

it('writes a skeleton that is valid with its examples too, and does not replace it', () => {
  const workspace = openWorkspace(folderOf(sumProblem()));
  const path = createAssignmentFile(workspace, 'hw1');
  expect(readAssignmentProblems(path, workspace)).toEqual(['sum']);
  const whole = readText(workspace.root, 'hw1.yaml').replace(/^# (?=[a-z]\w+:| {2})/gm, '');
  writeFileSync(path, whole);
  expect(readAssignmentFile(path, workspace).keys.due?.text).toContain('Asia/Seoul');
  expect(z.fromJSONSchema(jsonSchemas().assignment).safeParse(parse(whole)).error).toBeUndefined();
  expect(faultsOf(() => createAssignmentFile(workspace, 'hw1'))).toEqual([expect.stringContaining('--force')]);
});

// Elsewhere `grade` refuses to run, because it cannot confine programs.
it.runIf(onLinux)('grades, takes marks, reweighs with no run, merges shards, warns of a dropped policy', async () => {
  const assignment = (points: number) => `submissions: class
problems: { sum: ${points} }
roster: roster.csv
out: out
manual: { style: 10 }
marks: marks.csv
latePenalty: { perDay: 10% }
students:
  20260001: { late: 2, entry: { sum: b.ts } }
`;
  const root = folderOf({
    ...sumProblem({}, SUM_CASES.slice(0, 1)),
    'class/ann/a.ts': WRONG,
    'class/ann/b.ts': RIGHT,
    'class/bob/sum.ts': RIGHT,
    'roster.csv': 'username,student id,name\nann,20260001,Ann\nbob,20260002,Bob\n',
    'hw.yaml': assignment(40),
  });
  const first = await reportOf(root, ['grade', 'hw.yaml']);
  expect([first.exitCode, first.students?.map(({ status }) => status)]).toEqual([1, ['unmarked', 'unmarked']]);
  expect(readText(root, 'marks.csv')).toContain('id,name,style,comment');

  writeFileSync(join(root, 'marks.csv'), 'id,style,comment\n20260001,7,Tidy.\nbob,0,\n');
  writeFileSync(join(root, 'hw.yaml'), assignment(50));
  const second = await reportOf(root, ['grade', 'hw.yaml']);
  expect(second).toMatchObject({ exitCode: 0, students: [{ total: 47, comment: 'Tidy.' }, { total: 50 }] });
  expect(second.results.map(({ cases }) => cases[0].cached)).toEqual([true, true]);
  expect(second.warnings.join()).not.toContain('drops');

  await Promise.all(['1/2', '2/2'].map((shard) => reportOf(root, ['grade', 'hw.yaml', '--shard', shard])));
  const shards = [1, 2].map((index) => `out/shard-${index}-of-2/report.json`);
  const merged = await reportOf(root, ['report', ...shards, '--out', 'out']);
  expect(merged.students?.map(({ total }) => total)).toEqual([47, 50]);

  const bare = await reportOf(root, ['grade', 'class', '--out', 'out']);
  expect(bare.warnings[0]).toMatch(/drops a policy.*late penalty in hw.yaml.*marks.csv/);
});
