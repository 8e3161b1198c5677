import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readMarksSheet, writeMarksTemplate } from '../../../judge/classroom/sheets/marks-sheet.ts';
import { faultsOf, folderOf, readText } from '../../support/folder.ts';

const finder = (ids: string[]) => (typed: string) =>
  ids.includes(typed) ? { id: typed.replace('alias', 's') } : undefined;

function read(text: string, manual: Record<string, number> = { style: 10 }) {
  const file = { path: join(folderOf({ 'marks.csv': text }), 'marks.csv'), shownAs: 'marks.csv' };
  return Object.fromEntries(readMarksSheet(file, manual, finder(['s1', 's2', 's3', 'alias1'])));
}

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
  ['id,style,comment\ns1,7,#NAME?', /:2: .*spreadsheet's error/],
])('%j is refused', (text, fault) => {
  expect(faultsOf(() => read(text))).toEqual([expect.stringMatching(fault)]);
});

test('a mark that has two readings is refused', () => {
  expect(faultsOf(() => read('id;essay\ns1;1.000', { essay: 1000 }))[0]).toMatch(/could be 1 or 1000/);
});

test('the template reads back unchanged, and is never overwritten', () => {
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
  const members = ids.map((id) => ({ id, name: '=1+1' }));
  const manual = { style: 10, '1.10': 1, '-x': 1, name: 1, comment: 1 };
  const path = join(folderOf(), 'new/marks.csv');
  expect(writeMarksTemplate(path, members, manual)).toBe(true);
  expect(writeMarksTemplate(path, [], manual)).toBe(false);
  expect(readText(path)).toMatch(/^\ufeffid,full name,.*\r\ns1,'=1\+1,+\r\n"=""007""",/);
  const marks = Object.fromEntries(Object.keys(manual).map((name) => [name, null]));
  expect([...readMarksSheet({ path, shownAs: path }, manual, finder(ids))]).toEqual(ids.map((id) => [id, { marks }]));
});
