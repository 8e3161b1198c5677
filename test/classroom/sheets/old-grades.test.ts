import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openGradebook } from '../../../judge/classroom/sheets/gradebook/gradebook.ts';
import { aStudent } from '../../reporters/class/fixtures.ts';
import { type Files, faultsOf, folderOf } from '../../support/folder.ts';
import { inEnglish } from '../../support/words.ts';

const RECORD = { input: 'hw1.zip', problems: ['p'], students: ['1', '2', '3'] };
const canvas = (...cells: (string | number)[]) =>
  `Student,ID,SIS Login ID,Section,HW1 (77)\nPoints Possible,,,,10\n${cells.map((cell, at) => `S,${at + 1},s${at},X,${cell}\n`).join('')}`;

function fill(sheet: string, totals: number[], record: object = {}, files: Files = {}, column = 'HW1') {
  const root = folderOf({ 'g.csv': sheet, ...files });
  const students = totals.map((total, at) =>
    aStudent(`${at + 1}`, { name: '', status: 'graded', total, maxTotal: 100 }),
  );
  const { bytes, ...filled } = openGradebook(join(root, 'g.csv'), 'g.csv', { column, submitted: RECORD.students }).fill(
    students,
    { path: join(root, 'out'), record: { ...RECORD, ...record } },
  );
  return { text: bytes.toString(), ...inEnglish(filled) };
}

it.each(['3.50', '"3,5"', 'B+', 'complete', '35%'])('refuses a column that holds %s from elsewhere', (cell) => {
  expect(faultsOf(() => fill(canvas(10, cell), [100, 50]))).toEqual([
    expect.stringMatching(/^g.csv:4: .*other grades/),
  ]);
});

it('takes the same grades, and a 0 that holds the place of late work, in every run', () => {
  const first = fill(canvas(10, 0), [100, 50]);
  expect(first).toMatchObject({ text: canvas('10.00', '5.00'), warnings: [expect.stringContaining('had "0"')] });
  expect(fill(canvas(10, 0), [100, 50], { filled: first.history }).text).toBe(first.text);
});

it('replaces the grades of any earlier run, and keeps one that was typed on the site', () => {
  const first = fill(canvas('', ''), [10, 20]);
  const second = fill(canvas(1, 2), [30, 40], { filled: first.history });
  expect(second.warnings).toEqual([]);
  const third = fill(canvas(1, 9), [50, 60], { filled: second.history });
  expect(third).toMatchObject({ text: canvas('5.00'), warnings: [expect.stringContaining('2 keeps "9"')] });
});

it('regrades a folder whose record has the totals alone', () => {
  const grades = [10, 20, 30].map((total, at) => ({ id: `${at + 1}`, status: 'graded', total }));
  const regrade = (sheet: string, copy = canvas('1.00', '2.00', '3.00')) =>
    fill(sheet, [40, 50, 60], { grades }, { 'out/gradebook.csv': copy }).text;
  expect(regrade(canvas(1, 2, 3))).toBe(canvas('4.00', '5.00', '6.00'));
  expect(regrade(canvas(7, 8, 9))).toBe(canvas('4.00', '5.00', '6.00'));
  expect(regrade(canvas(1, 2, 9))).toBe(canvas('4.00', '5.00'));
  expect(faultsOf(() => regrade(canvas(7, 8, 9), canvas(7, 8, 9)))).toHaveLength(1);
});

it('knows from the folders beside it whose column this is', () => {
  const beside = (changes: object) => ({
    'other/assignment.json': JSON.stringify({ ...RECORD, filled: { 77: { 1: [1] } }, ...changes }),
  });
  expect(fill(canvas(1), [50], {}, beside({ input: 'late.zip' })).text).toBe(canvas('5.00'));
  expect(faultsOf(() => fill(canvas(''), [50], {}, beside({ problems: ['q'] })))[0]).toMatch(/assignment with q/);
});

it('says which rows Moodle would skip', () => {
  const sheet = (grade: string) =>
    `Identifier,Full name,Grade,Maximum grade,Grade can be changed\nParticipant 1,A,${grade},10.00,Yes\nParticipant 2,B,7,10.00,No\n`;
  const first = fill(sheet(''), [10, 20], {}, {}, 'Grade');
  expect(first.warnings).toEqual([expect.stringMatching(/^g.csv:3: 2 has a locked grade/)]);
  const again = (grade: string) => fill(sheet(grade), [30], { filled: first.history }, {}, 'Grade').warnings;
  expect([again(''), again('1.00')]).toEqual([[expect.stringContaining('Allow updating')], []]);
});

it.each([
  [
    'OrgDefinedId,HW1 Points Grade <Numeric MaxPoints:20 Weight:5>,HW2 Points Grade,End-of-Line Indicator\n#1,,3,#\n#9,4,3,#\n',
    'OrgDefinedId,HW1 Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator\n#1,10.00,#\n',
  ],
  [
    'Username,Availability,HW2 [Total Pts: 5 Score] |78,HW1 [Total Pts: 20 Score] |77\n1,Yes,3\n',
    'Username,Availability,HW1 [Total Pts: 20 Score] |77\n1,Yes,10.00\n',
  ],
])("gives a site its ids and this assignment's grades alone: %#", (sheet, text) => {
  expect(fill(sheet, [50])).toMatchObject({ text, warnings: [] });
});

it("refuses a site's column whose maximum the file does not give", () => {
  expect(faultsOf(() => fill(canvas('').replace(/Points.*\n/, ''), [50]))[0]).toMatch(/maximum .* is missing/);
});

it("leaves another assignment's column out of a Canvas export in any order", () => {
  const sheet =
    'HW2 (78),Student,HW3 (79),ID,SIS Login ID,Section,HW1 (77)\n10,Points Possible,10,,,,10\n3,S,4,1,s,X,\n';
  expect(fill(sheet, [50]).text).toBe(
    'Student,ID,SIS Login ID,Section,HW1 (77)\nPoints Possible,,,,10\nS,1,s,X,5.00\n',
  );
});

it('replaces its own earlier comment in Moodle, and keeps a typed one', () => {
  const comment = (old: string, text: string, comments?: string[]) => {
    const root = folderOf({
      'g.csv': `Identifier,Full name,Grade,Maximum grade,Feedback comments\nParticipant 1,A,,10.00,${old}`,
    });
    const gradebook = openGradebook(join(root, 'g.csv'), 'g.csv', { submitted: ['1'] });
    return gradebook.fill([aStudent('1', { comment: text })], { path: root, record: { ...RECORD, comments } });
  };
  const { comments } = comment('', 'Use a < b.');
  expect(`${comment('<p>Use a &lt; b.</p>', 'New', comments).bytes}`).toMatch(/,New$/);
  expect(`${comment('See me.', 'New', comments).bytes}`).toMatch(/,See me.$/);
});
