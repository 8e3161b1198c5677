import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readMarksSheet } from '../../../judge/classroom/sheets/marks/marks-sheet.ts';
import { writeMarksTemplate } from '../../../judge/classroom/sheets/marks/template.ts';
import { faultsOf, folderOf, readText } from '../../support/folder.ts';
import { inEnglish } from '../../support/words.ts';

const memberOf = (id: string, name = '') => ({ id, name, aliases: [id, id.replace('s', 'alias')], unlisted: false });
const MEMBERS = [memberOf('s1', 'Ann Lee'), memberOf('s2', '김민수'), memberOf('s3', '김수민')];

function open(text: string, manual: Record<string, number> = { style: 10 }) {
  const file = { path: join(folderOf({ 'marks.csv': text }), 'marks.csv'), shownAs: 'marks.csv' };
  return readMarksSheet(file, manual, MEMBERS);
}

const read = (...given: Parameters<typeof open>) => Object.fromEntries(open(...given).given);

test('a blank is not a zero, and decimal commas are read', () => {
  expect(read('Marks\n\nID;Name;Style;Comments\nalias1;A;7,5;"Tidy;\r\nshort."\ns2;B;;\ns3;C;0;\n;;;\n')).toEqual({
    s1: { marks: { style: 7.5 }, comment: 'Tidy;\nshort.' },
    s2: { marks: { style: null } },
    s3: { marks: { style: 0 } },
  });
  expect(read('id,style\ns1,"7,125"\ns2,.5\n')).toEqual({
    s1: { marks: { style: 7.125 } },
    s2: { marks: { style: 0.5 } },
  });
});

test('a row of totals is skipped', () => {
  expect(read('id,name,style\ns1,A,7\nTotal,,70\n,Average,7\n')).toEqual({ s1: { marks: { style: 7 } } });
});

test.each([
  ['id,style,comment\n,,Average', /:2: This row has no id/],
  ['id,style\ns1,11', /^marks.csv:2: .*"11" for style is not from 0 to 10/],
  ['id,style\ns1,-1', /:2: .*not from 0 to 10/],
  ['id,style\ns1,good', /:2: .*not a number/],
  ['id,style\ns9,1', /:2: No student has the id "s9"/],
  ['id,style\n2.02E+11,1', /:2: .*rounded/],
  ['id,style\n,1', /:2: This row has no id/],
  ['id,style\ns1,1\nalias1,2', /:3: .*also on line 2/],
  ['id,stile\ns1,1', /:1: No column is headed "style"/],
  ['name,style\ns1,1', /:1: No column is headed "id"/],
  ['id,style,coment\ns1,1,Good', /:1: No column is headed "comment"/],
  ['id,style,style\ns1,1,2', /:1: Two columns/],
  ['s1,1', /:1: No header row/],
  ['id,style,comment\ns1,7,5', /:2: 7,5 could be one mark/],
  ['id,style,comment\ns1,7,Good, but slow', /:2: .*more cells than the header/],
  ['id,style,comment\ns1,7,"Good\ns2,8,Fine"', /:2: A quotation mark/],
  ['id,style,comment,for HW1 [0a0a-1b1b-2c2c]\ns1,7,Good, but slow', /:2: .*more cells than the header/],
  ['id,style,Adjust\ns1,7,-5', /:1: .*"Adjust".*under `students:`/],
  ['id,name,style\ns2,"Lee, Ann B.",7', /:2: .*belongs to s1/],
  ['id,name,style\ns2,김수민,7', /:2: .*belongs to s3/],
  ['id,style,comment\ns1,7,#NAME?', /:2: .*spreadsheet's error/],
])('%j is refused', (text, fault) => {
  expect(faultsOf(() => read(text))).toEqual([expect.stringMatching(fault)]);
});

test('each filled column that is not read is named, and so is a name that is new', () => {
  const { warnings } = open('id,name,email,style,Remarks,,bonus\ns1,Ann Park,a@b,7,Tidy,3,\n');
  expect(inEnglish(warnings)).toEqual(
    [/"Ann Park" here/, /column "Remarks"/, /column 6/].map((one) => expect.stringMatching(one)),
  );
});

test('a mark that has two readings is refused', () => {
  expect(faultsOf(() => read('id;essay\ns1;1.000', { essay: 1000 }))[0]).toMatch(/could be 1 or 1000/);
});

test('the template reads back unchanged', () => {
  const ids = [
    's1',
    '007',
    '7',
    '12345678901234567890',
    '1e5',
    '1-2',
    'mar1',
    '=a',
    "'=a",
    '-b',
    'a;=b',
    'a,b',
    '김',
    '---',
  ];
  const members = ids.map((id) => ({ id, name: '=1+1', aliases: [id], unlisted: false }));
  const manual = { style: 10, '1.10': 1, '-x': 1, name: 1, comment: 1 };
  const path = join(folderOf(), 'new/marks.csv');
  writeMarksTemplate(path, members, manual, { title: 'A; "b"', input: 'hw.zip', problems: ['p'] });
  expect(readText(path)).toMatch(/^\ufeffid,full name,.*\r\ns1,'=1\+1,+\r\n"=""007""",/);
  const marks = Object.fromEntries(Object.keys(manual).map((name) => [name, null]));
  const { given, ...rest } = readMarksSheet({ path, shownAs: path }, manual, members);
  expect([[...given], rest]).toEqual([ids.map((id) => [id, { marks }]), { isStamped: true, warnings: [] }]);
});
