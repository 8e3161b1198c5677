import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { openGradebook } from '../../../judge/classroom/sheets/gradebook/gradebook.ts';
import type { Student } from '../../../judge/model/class/class.ts';
import { faultsOf, folderOf, writeFiles } from '../../support/folder.ts';
import { inEnglish } from '../../support/words.ts';

function student(id: string, total: number | null): Student {
  const status = total === null ? 'error' : 'graded';
  return { id, name: '', status, late: false, total, rawTotal: total, maxTotal: 300, penalty: 0, marks: [] };
}

function fill(data: string | Buffer, column: string | undefined, students: Student[], folder = folderOf()) {
  const path = join(writeFiles(folder, { 'g.csv': data }), 'g.csv');
  const { bytes, warnings } = openGradebook(path, 'g.csv', { column, submitted: students.map(({ id }) => id) }).fill(
    students,
  );
  return { bytes, text: bytes.toString(), warnings: inEnglish(warnings) };
}

const canvas = (a = '', b = 'EX') =>
  `Student,ID,SIS Login ID,Section,HW10 (78),HW1 (77),Quiz (5),Quiz (6),Bonus (9),HW1 Current Score\n    Points Possible,,,,5,10,1,1,0,(read only)\nA,101,aa,X,1,${a},,,,\nB,102,bb,X,2,${b},,,,\nC,103,cc,X,3,7,,,,\n`;

const FILLED_HEAD = 'Student,ID,SIS Login ID,Section,HW1 (77)\n    Points Possible,,,,10\n';

it.each(['HW1', 'hw 1', '77', 'HW1 (77)'])(
  'fills the Canvas column that %s names, and leaves out every other grade',
  (column) => {
    const { text, warnings } = fill(canvas(), column, [
      student('101', 200),
      student('102', 0),
      student('103', null),
      student('104', 3),
    ]);
    expect(text).toBe(`${FILLED_HEAD}A,101,aa,X,6.67\n`);
    expect(warnings).toEqual([
      expect.stringMatching(/104 has no row/),
      expect.stringMatching(/^g.csv:4: 102 keeps "EX"/),
    ]);
  },
);

it.each([
  [undefined, /with --column: "HW10 \(78\)", "HW1 \(77\)", "Quiz \(5\)", "Quiz \(6\)", "Bonus \(9\)"\.$/],
  ['Quiz', /any of "Quiz \(5\)", "Quiz \(6\)"/],
  ['HW', /No column that takes grades/],
  ['HW1 Current Score', /No column that takes grades/],
  ['ID', /No column that takes grades/],
  ['Bonus', /^g.csv:2: The maximum of "Bonus \(9\)" is "0"/],
])('refuses the column %s', (column, message) => {
  expect(faultsOf(() => fill(canvas(), column, [student('101', 1)]))).toEqual([expect.stringMatching(message)]);
});

it.each([
  ['Identifier,"Full name",Status,Grade,"Maximum grade",Feedback\n"Participant 11",A,,@,20.00,\n', '10.00'],
  ['Kennung,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in11,A,,@,"1.000,00"\n', '"500,00"'],
  ['Tunniste;Koko nimi;Tila;Arviointi;Maksimi;Muokattu\nOsallistuja 11;A;x;@;20,00;-\n', '10,00'],
])('finds the grade of a worksheet by itself: %#', (sheet, grade) => {
  expect(fill(sheet.replace('@', ''), undefined, [student('11', 150)])).toMatchObject({
    text: sheet.replace('@', grade),
    warnings: [],
  });
});

it('refuses a worksheet that has a scale instead of points', () => {
  const sheet = 'Identifier,Full name,Grade,Scale\nParticipant 11,A,,"Pass\nFail"\n';
  expect(faultsOf(() => fill(sheet, undefined, [student('11', 1)]))[0]).toMatch(/maximum of "Grade" is missing/);
});

it('lengthens a short row, and says when it cannot scale', () => {
  expect(fill('id,name,HW\n7\n8,B', 'HW', [student('007', 12.5), student('8', 0)])).toMatchObject({
    text: 'id,name,HW\n7,,12.50\n8,B,0.00',
    warnings: [expect.stringContaining('not scaled')],
  });
});

it('changes no byte but those of our cells', () => {
  const folder = folderOf();
  const text = fc.string({ unit: fc.constantFrom(...'a 가똠,;\t"\r\n='), maxLength: 6 });
  const cell = fc.oneof(
    text.map((value) => `"${value.replaceAll('"', '""')}"`),
    fc.constantFrom('', ' x ', '="007"', 'a"b', '학생'),
  );
  const row = fc.record({
    cells: fc.tuple(cell, fc.constantFrom('', ' x ', '="0"', '"a,\n;"', '학생'), cell),
    isGraded: fc.boolean(),
    end: fc.constantFrom('\n', '\r\n', '\r', '\r\n\r\n'),
  });
  const encoding = fc.constantFrom('utf8', 'cp949', 'utf-16le', 'utf-16be');
  const rows = fc.array(row, { minLength: 1, maxLength: 5 });
  const property = fc.property(
    rows,
    fc.constantFrom(',', ';', '\t'),
    encoding,
    fc.boolean(),
    (rows, delimiter, encoding, addBOM) => {
      const file = (isFilled: boolean) => {
        const body = rows.map(({ cells: [before, ours, after], isGraded, end }, id) => {
          const grade = ours.startsWith('"') ? '"5.00"' : '5.00';
          return [before, id, isFilled && isGraded ? grade : ours, after].join(delimiter) + end;
        });
        const head = 'note 1|id|HW|note 2\nPoints Possible||10.0|\n'.replaceAll('|', delimiter);
        return iconv.encode(head + body.join(''), encoding, { addBOM });
      };
      const students = rows.map(({ isGraded }, id) => student(String(id), isGraded ? 150 : null));
      expect(fill(file(false), 'HW', students, folder).bytes.toString('latin1')).toBe(file(true).toString('latin1'));
    },
  );
  fc.assert(property, { seed: 6, numRuns: 200 });
});

it.each([
  ['Total Pts: 1,000 Score', '500.00'],
  ['Total Pts: up to 1,250.5 Score', '625.25'],
  ['Total Pts: 2.125 Score', '1.06'],
  ['Puntos totales: 10 Puntuación', '5.00'],
  ['Gesamtpunktzahl: 1.000 Punktzahl', '500.00'],
  ['Total des points : 1\u202f000 Note', '500.00'],
  ['Puntos totales: 12,5 Puntuación', '6.25'],
  ['총점: 1,000 점수', '500.00'],
])("reads Blackboard's maximum in [%s]", (note, grade) => {
  const { text, warnings } = fill(`Username,"HW1 [${note}] |77"\nu1,`, 'HW1', [student('u1', 150)]);
  expect([text.split('\n')[1], warnings]).toEqual([`u1,${grade}`, []]);
});

it('refuses a maximum whose mark could mean two things', () => {
  const sheet = 'Username,"HW1 [Puntos totales: 1,125 Puntuación] |77"\nu1,';
  expect(faultsOf(() => fill(sheet, 'HW1', [student('u1', 1)]))[0]).toMatch(/could group thousands/);
});

const WORKSHEET = 'Identifier,Full name,Grade,Maximum grade,Feedback comments\n';

it("fills Moodle's comments as text, and keeps the cells of those with no comment or no marks", () => {
  const rows = ['11,A,,10.00,', '12,B,,10.00,"Mine, too"', '13,C,4.00,10.00,Old', '14,D,,10.00', '15,E,,10.00,Old'];
  const { text, warnings } = fill(WORKSHEET + rows.map((row) => `Participant ${row}`).join('\n'), undefined, [
    { ...student('11', 150), comment: 'Use "a <= b",\n좋아요' },
    student('12', 150),
    { ...student('13', null), status: 'unmarked', comment: 'New' },
    { ...student('14', 150), comment: '=1+1' },
    { ...student('15', 150), comment: 'New' },
  ]);
  expect(text.split('\nParticipant ').slice(1)).toEqual([
    '11,A,5.00,10.00,"Use ""a &lt;&#61;&#32;b"",<br>좋아요"',
    '12,B,5.00,10.00,"Mine, too"',
    '14,D,5.00,10.00,"&#61;1+1"',
    '15,E,5.00,10.00,Old',
  ]);
  expect(warnings).toEqual([expect.stringMatching(/^g.csv:6: 15 keeps the comment "Old"/)]);
});

it.each([
  ['windows-1252', '&#233;&#128512;'],
  ['utf-16be', 'é😀'],
])('finds the comments in any language, and writes them in %s', (encoding, written) => {
  const sheet =
    'Kennung,Name,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung),Kommentar\nTeilnehmer/in11,A,';
  const { bytes } = fill(iconv.encode(`${sheet},10.00,-,-,`, encoding), undefined, [
    { ...student('11', 0), comment: 'é😀' },
  ]);
  expect(iconv.decode(bytes, encoding).replaceAll('"', '')).toBe(`${sheet}0.00,10.00,-,-,${written}`);
});

it.each([
  ['shift_jis', 'ポールさん'],
  ['gbk', '张伟億'],
  ['windows-1251', 'Петров'],
])('keeps a gradebook in %s, where a byte of a name may be that of the delimiter', (encoding, name) => {
  const sheet = (grade) => `Identifier|Full name|Grade|Maximum grade\nParticipant 11|${name}|${grade}|10.00\n`;
  const { bytes } = fill(iconv.encode(sheet(''), encoding), undefined, [student('11', 0)]);
  expect(iconv.decode(bytes, encoding)).toBe(sheet('0.00'));
});

it('warns if the worksheet has no column for comments', () => {
  const sheet = 'Identifier,Full name,Grade,Maximum grade,Last modified (grade)\nParticipant 11,A,,10.00,-';
  expect(fill(sheet, undefined, [{ ...student('11', 0), comment: 'Hi' }])).toMatchObject({
    text: sheet.replace(',,', ',0.00,'),
    warnings: [expect.stringContaining('no column for comments')],
  });
});

it('caps a bonus for Moodle alone', () => {
  expect(fill(`${WORKSHEET}Participant 11,A,,10.00,`, undefined, [student('11', 330)])).toMatchObject({
    text: `${WORKSHEET}Participant 11,A,10.00,10.00,`,
    warnings: [expect.stringContaining('earned 11 of 10, but gets 10')],
  });
  expect(fill(canvas(), 'HW1', [student('101', 330)])).toMatchObject({
    text: `${FILLED_HEAD}A,101,aa,X,11.00\n`,
    warnings: [],
  });
});
