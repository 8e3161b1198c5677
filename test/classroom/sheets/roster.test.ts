import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { openRoster } from '../../../judge/classroom/sheets/class-list.ts';
import { faultsOf, folderOf } from '../../support/folder.ts';

function read(data: string | Buffer, submitted: string[] = [], idColumn?: string) {
  const roster = openRoster(join(folderOf({ 'r.csv': data }), 'r.csv'), 'r.csv', { submitted, idColumn }).students;
  return roster.map(({ id, name }) => `${id}=${name}`).join('|');
}

it.each([
  ['a BOM and CRLF', '\ufeffID,Name\r\n007,A\r\n8,B\r\n', '007=A|8=B'],
  ['UTF-16 with tabs', iconv.encode('\ufeffid\tname\r\n1\tA, B\r\n', 'utf-16le'), '1=A, B'],
  ['CP949', iconv.encode('번호,학번,성명\n1,2026001,학생가\n', 'cp949'), '2026001=학생가'],
  ['Windows-1252 with semicolons', iconv.encode('Nom;Prénom;Identifiant\nÉlève;Un;1\n', 'windows-1252'), '1=Un Élève'],
  ['commas in names between semicolons', 'name;id\nA, B, C;1\nD, E, F;2\n', '1=A, B, C|2=D, E, F'],
  ['a sep= line', 'sep=;\nStudent No.;Full_Name\n1;A\n', '1=A'],
  ['Korean halves of a name', '학번(Student ID),성,이름\n1,가,나다\n', '1=가나다'],
  [
    'titles, gaps and totals',
    'Class list\nName,Course\n,\nid,name\n\n1,A\nid,name\n2,B\nTotal,2\nSaved on Monday\n',
    '1=A|2=B',
  ],
  [
    'what Excel does to ids',
    `id,name\n="007",A\n123.0,B\n'08,C\n"20,260,001",D\n2.0260002E+07,E\n`,
    '007=A|123=B|08=C|20260001=D|20260002=E',
  ],
  ['a worksheet', 'Identifier,Full name\nParticipant 12,A\n', '12=A'],
  ['ids alone', 'id\ns1\ns2', 's1=|s2='],
  ['ids under "student"', 'student,name\ns1,A\n', 's1=A'],
  ['padding and stray quotes', 'id , name\n 1 , "A, B" \n2,C "D" E\n', '1=A, B|2=C "D" E'],
])('reads %s', (_, data, expected) => {
  expect(read(data)).toBe(expected);
});

const CANVAS =
  'Student,ID,SIS User ID,HW (7)\n,,,Manual Posting\n    Points Possible,,,10\nA,101,001,\nB,102,101,\n"Student, Test",9,,\n';

it("lets the download's ids settle the column only where they leave no doubt", () => {
  expect(read(CANVAS, ['102'])).toBe('101=A|102=B');
  expect(read(CANVAS, ['1'])).toBe('001=A|101=B');
  expect(read(CANVAS, ['101'], 'sis_user_id')).toBe('001=A|101=B');
  expect(read('name,handle\nA,aa1\nB,bb2\n', ['aa1'])).toBe('aa1=A|bb2=B');
  for (const submitted of [[], ['101'], ['555']]) {
    expect(faultsOf(() => read(CANVAS, submitted))).toEqual([
      expect.stringMatching(/"ID", "SIS User ID".*--roster-id/),
    ]);
  }
});

it('reads participants in any language, but leaves ids such as student1 whole', () => {
  expect(read('Tunniste,Koko nimi,Tila\nOsallistuja 12,A,x\nOsallistuja 13,B,x\n', ['12'])).toBe('12=A|13=B');
  expect(read('Kennung,Vollständiger Name\nTeilnehmer/in12,A\n')).toBe('12=A');
  expect(read('id,name\nstudent1,A\nstudent2,B\n', ['student2'])).toBe('student1=A|student2=B');
});

it('never joins on names or row numbers', () => {
  expect(faultsOf(() => read('No,name\n1,aa\n2,bb\n', ['aa', '1', '2']))[0]).toMatch(/No column looks like/);
  expect(faultsOf(() => read('id,name\n1,aa\n', ['aa'], 'name'))[0]).toMatch(/holds names/);
  expect(faultsOf(() => read(CANVAS, ['A'], 'Student'))[0]).toMatch(/holds names/);
});

it.each([
  ['id,name\n1,"A\nB"\n2,C\n1,D\n', /^r.csv:5: The id "1" is also on line 2/],
  ['id,name\n2.02E+07,A\n', /^r.csv:2: A spreadsheet has rounded/],
  ['id,name\n1,A\n,B\n', /^r.csv:3: "B" has no id/],
  ['id,name\n1,A\n2,"B\n3,C\n', /^r.csv:3: A quotation mark/],
  ['id,name\n1,"A\n2,"B"\n', /^r.csv:2: A quotation mark/],
  ['s1,A\ns2,B\n', /No header row/],
  ['id,name\n', /No row below/],
  ['\n', /empty/],
  ['PK\x03\x04\x14\0', /workbook/],
  [`id\n${'\n'.repeat(60_000)}`, /more than 50000 lines/],
])('refuses bad roster %#', (data, message) => {
  expect(faultsOf(() => read(data))).toEqual([expect.stringMatching(message)]);
});
