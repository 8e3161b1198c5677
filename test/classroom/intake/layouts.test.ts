import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { InputError } from '../../../judge/model/diagnostic.ts';
import { folderOf } from '../../support/folder.ts';
import { zipOf } from '../../support/zip.ts';
import { CODE, codeAt, read, TWO } from './read.ts';

it('takes a folder, zip or file for each student, and loses none', async () => {
  const { entries, unmatched } = await read(
    zipOf({
      ...codeAt('hw1/s1/a.ts', 'hw1/s2.py', 'hw1/s6.pdf', 'hw1/README.md', '__MACOSX/hw1/._s2.py'),
      'hw1/s3.zip': zipOf(codeAt('work/main.ts')),
      'hw1/s4/': '',
      'hw1/s5/notes.txt': 'nothing yet',
    }),
  );
  expect(entries).toEqual({ s1: 'a.ts', s2: 's2.py', s3: 'main.ts', s4: 'absent', s5: 'absent' });
  expect(unmatched).toEqual(['hw1/s6.pdf']);
});

it.each([
  ['s1/sum.ts'],
  ['s1/work/a.ts'],
  ['s1/main.ts', 's1/a.ts', 's1/b.ts'],
  ['hw/s1/sum.ts'],
  ['s1/src/a.ts', 's1/test/a.ts'],
])('does not take a class of one for a wrapper: %s', async (...paths) => {
  expect(Object.keys((await read(zipOf(codeAt(...paths)))).entries)).toEqual(['s1']);
});

it('opens a download that lies alone in a folder', async () => {
  const download = zipOf(codeAt('a_1_11_x.ts', 'b_2_12_x.ts'));
  expect((await read({ 'submissions.zip': download })).entries).toEqual({ 1: 'x.ts', 2: 'x.ts' });
  expect((await read({ 's1.zip': zipOf(codeAt('main.ts', 'a.ts')) })).entries).toEqual({ s1: 'main.ts' });
});

it('reads Canvas names', async () => {
  const { entries, submissions, attemptOf, layout } = await read(
    zipOf(
      codeAt(
        'aa_101_9001_9663.ts',
        'aa_101_9007_9663-1.ts',
        'b_b_LATE_102_9002_1799_2_x.ts',
        'team_2_103_9003_1799.ts',
        'dd_104_9004_9663_a.ts',
        'ee_1799_9005_main.ts',
        'ff_106_link.html',
      ),
    ),
    TWO,
  );
  expect(layout).toBe('canvas');
  expect(entries).toEqual({
    101: '9663.ts absent',
    102: 'absent 1799_2_x.ts',
    103: 'absent 1799.ts',
    104: '9663_a.ts absent',
    1799: 'ambiguous ambiguous',
    106: 'error error',
  });
  expect(attemptOf('101', '9663')).toMatchObject({ path: 'aa_101_9007_9663-1.ts' });
  expect(submissions.filter(({ late }) => late).map(({ id }) => id)).toEqual(['102']);
});

it('gives the same source from one download to the next', async () => {
  const main = "import './heap';";
  const first = await read(zipOf({ 'a_1_11_main.ts': main, 'a_1_12_heap.ts': CODE }));
  const second = await read({
    'w/a_1_21_main-2.ts': main,
    'w/a_1_22_heap-0f8fad5b-d9cb-469f-a165-70867728950e.ts': CODE,
  });
  expect(Object.keys(first.sourceOf('1')?.files ?? {})).toEqual(['heap.ts', 'main.ts']);
  expect(JSON.stringify(second.sourceOf('1'))).toBe(JSON.stringify(first.sourceOf('1')));
});

it('keeps a suffix that names a problem', async () => {
  const problems = ['problem-1', 'problem-2'].map((id) => ({ id, title: id }));
  const { entries } = await read(codeAt('a_7_11_problem-1.ts', 'a_7_12_problem-2-1.ts'), { problems });
  expect(entries).toEqual({ 7: 'problem-1.ts problem-2.ts' });
});

it("reads Moodle's namings and online text", async () => {
  const { entries } = await read(
    codeAt(
      'A A_11_assignsubmission_file/a.ts',
      'Team 1-B_B_12_assignsubmission_file_/b.ts',
      '. C_13_assignsubmission_file_c.ts',
      'D D_14_assignsubmission_onlinetext/onlinetext.html',
    ),
  );
  expect(entries).toEqual({ 11: 'a.ts', 12: 'b.ts', 13: 'c.ts', 14: 'error' });
});

it("takes Blackboard's last attempt", async () => {
  const { entries, submissions } = await read({
    ...codeAt(
      'HW_1_a_b_attempt_2026-03-01-10-00-00_main.ts',
      'HW_1_a_b_attempt_2026-03-02-09-00-00_new.ts',
      'HW_1_c_attempt_2026-03-01-10-00-00_c.ts',
    ),
    'HW_1_a_b_attempt_2026-03-02-09-00-00.txt': 'Name: A B (a_b)\r\nAssignment: HW_1\r\n',
  });
  expect(entries).toEqual({ a_b: 'new.ts', c: 'c.ts' });
  expect(submissions[0]?.name).toBe('A B');
});

it("gives each of Gradescope's submitters the submission", async () => {
  const metadata = `---
submission_1:
  :submitters:
  - :name: A
    :sid: '007'
  - :name: B
    :sid:
    :email: b@example.org
  :results:
    output: "x"
submission_2:
  :created_at: 2026-03-01
  :submitters:
  - :sid: 008
`;
  const { entries, unmatched } = await read({
    ...codeAt('export/submission_1/a.ts', 'export/submission_3/a.ts'),
    'export/submission_metadata.yml': metadata,
  });
  expect(entries).toEqual({ '007': 'a.ts', 'b@example.org': 'a.ts', '008': 'error' });
  expect(unmatched).toContain('export/submission_3/a.ts');
});

it.each([
  ['{id}_{name}_*', '1799_Kim_9663.ts', '9663.ts absent'],
  ['{name}_{id:digits}_*', 'A_B_1799_9663.ts', '9663.ts absent'],
  ['{problem}/{id}', '9663/1799.ts', '1799.ts absent'],
  ['hw-{id}', 'wrapper/hw-1799/9663.ts', '9663.ts absent'],
  ['^s(?<id>\\d+)', 's1799 nqueen.ts', 's1799 nqueen.ts absent'],
])('reads the pattern %s', async (pattern, path, entries) => {
  expect((await read(codeAt(path), { ...TWO, pattern })).entries).toEqual({ 1799: entries });
});

it('never prefers one of two entries that give one id', async () => {
  const { entries, warnings } = await read(
    zipOf(codeAt('s1/main.ts', 's1.py', 'é/main.ts', 'e\u0301/a.ts', 'ab/a.ts', 'AB/b.ts')),
  );
  expect(entries).toEqual({ s1: 'ambiguous', é: 'ambiguous', ab: 'a.ts', AB: 'b.ts' });
  expect(warnings).toEqual([expect.stringContaining('differ only in case')]);
});

it('leaves out what it is told to skip', async () => {
  const root = folderOf(codeAt('s1/a.ts', 'out/a.js'));
  expect((await read(root, { skip: [join(root, 'out')] })).entries).toEqual({ s1: 'a.ts' });
});

it('refuses an input that cannot be used', async () => {
  const root = folderOf({ 'a.rar': 'x', 'b.zip': 'x', 'c.zip': zipOf({}), 'd/s1.ts': CODE });
  for (const name of ['none', 'a.rar', 'b.zip', 'c.zip'])
    await expect(read(join(root, name))).rejects.toThrow(InputError);
  for (const pattern of ['*', '{id}_{x}', '(?<id>', 'hw_{id}'])
    await expect(read(join(root, 'd'), { pattern })).rejects.toThrow(/--pattern/);
});

it.runIf(process.platform === 'linux')('reads a folder whose names are in CP949', async () => {
  const root = folderOf(codeAt('s1/a.ts'));
  writeFileSync(Buffer.concat([Buffer.from(`${root}/`), iconv.encode('학생.ts', 'cp949')]), CODE);
  expect((await read(root)).entries).toEqual({ s1: 'a.ts', 학생: '학생.ts' });
});
