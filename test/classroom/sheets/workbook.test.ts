import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRoster } from '../../../judge/classroom/sheets/class-list.ts';
import { openGradebook } from '../../../judge/classroom/sheets/gradebook/gradebook.ts';
import { readMarksSheet } from '../../../judge/classroom/sheets/marks/marks-sheet.ts';
import { preloadSheet, readSheet } from '../../../judge/classroom/sheets/sheet.ts';
import { MB } from '../../../judge/model/units.ts';
import { faultsOf, folderOf } from '../../support/folder.ts';
import { zipOf } from '../../support/zip.ts';

const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet';
const text = (value: string) => ` t="inlineStr"><is><t>${value}</t></is>`;
const number = (value: string, style = 0) => ` s="${style}"><v>${value}</v>`;
const row = (line: number, ...cells: string[]) =>
  `<row r="${line}">${cells.map((cell, index) => `<c r="${'ABCD'[index]}${line}"${cell}</c>`).join('')}</row>`;
const HEADER = row(1, text('id'), text('style'));

/** The rows are in the second sheet, and the first is hidden. Style 1 pads with zeros, 2 is a percentage, and 3 a date. */
function workbookOf(rows: string, hidden = '') {
  const relations = [1, 2].map((n) => `<Relationship Id="r${n}" Type="${RELATION}" Target="worksheets/${n}.xml"/>`);
  const styles = [0, 164, 9, 14].map((id) => `<xf numFmtId="${id}"/>`).join('');
  return zipOf({
    'xl/workbook.xml': `<workbook><sheets><sheet name="A" state="hidden" r:id="r1"/><sheet name="B" r:id="r2"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relations.join('')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs>${styles}</cellXfs></styleSheet>`,
    'xl/worksheets/1.xml': `<worksheet><sheetData>${hidden}</sheetData></worksheet>`,
    'xl/worksheets/2.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  });
}

async function preloaded(bytes: Buffer) {
  const file = { path: join(folderOf({ 'a.xlsx': bytes }), 'a.xlsx'), shownAs: 'a.xlsx' };
  await preloadSheet(file);
  return file;
}

test('cells are read as the teacher sees them', async () => {
  const rows = [
    HEADER,
    row(3, number('7', 1), '><f>1.1*3</f><v>3.3000000000000003</v>'),
    row(4, number('2.02600000012345E+14'), number('0.8', 2)),
    row(5, text('008'), ' t="e"><f>1/0</f><v>#DIV/0!</v>'),
    row(6, text('김'), number('46023', 3)),
    '<row r="1048576"><c r="XFD1048576" s="1"/></row>',
  ];
  const file = await preloaded(workbookOf(rows.join(''), row(900_000, number('1'))));
  expect(readSheet(file.path, file.shownAs).rows.map(({ cells }) => cells.join())).toEqual([
    'id,style',
    ',',
    '00007,3.3',
    '202600000012345,80%',
    '008,#DIV/0!',
    '김,2026-01-01',
  ]);
  const members = ['00007', '202600000012345', '008', '김'].map((id) => ({
    id,
    name: '',
    aliases: [id],
    unlisted: false,
  }));
  const faults = faultsOf(() => readMarksSheet(file, { style: 10 }, members));
  expect(faults.map((fault) => /^a.xlsx:(\d).*not a number/.exec(fault)?.[1])).toEqual(['4', '5', '6']);
});

test('an id whose digits Excel dropped is refused, and so is a workbook as the gradebook', async () => {
  const rounded = await preloaded(workbookOf(HEADER + row(2, number('1234567890123450'))));
  expect(faultsOf(() => openRoster(rounded.path, 'a.xlsx', { submitted: [] }))[0]).toMatch(/:2: .*rounded/);
  const { path } = await preloaded(workbookOf(HEADER + row(2, text('s1'))));
  expect(openRoster(path, 'a.xlsx', { submitted: [] }).students).toMatchObject([{ id: 's1' }]);
  expect(faultsOf(() => openGradebook(path, 'a.xlsx', { submitted: [] }))[0]).toMatch(/CSV file that the course site/);
});

test.each([
  [/:2: A formula .* no saved value/, workbookOf(HEADER + row(2, '><f>1+1</f><v></v>'))],
  [/more than 50000 rows/, workbookOf(row(2_000_000_000, number('1')))],
  [/1000000 cells/, workbookOf('<row r="9000"><c r="XFD9000"><v>1</v></c></row>')],
  [/first sheet is empty/, workbookOf('')],
  [/unpacks to more than 32 MB/, zipOf([['xl/workbook.xml', 'x', { sizeBytes: 900 * MB }]])],
  [/is damaged/, zipOf([['xl/workbook.xml', ' '.repeat(MB), { sizeBytes: 1000 }]])],
  [/is damaged/, workbookOf(HEADER).subarray(0, 200)],
  [/\.ods.*save it as/, zipOf({ 'content.xml': '' })],
  [/\.xls.*save it as/, Buffer.from('d0cf11e0a1b11ae1', 'hex')],
])('a bad workbook is refused: %s', async (message, bytes) => {
  await expect(preloaded(bytes)).rejects.toThrow(message);
});
