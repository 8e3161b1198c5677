import type { Message } from '../../messages/message.ts';
import { SHEETS } from '../../messages/sheets.ts';
import { word } from '../../messages/words.ts';
import { type Diagnostic, InputError } from '../../model/diagnostic.ts';
import { roleOf } from './headings.ts';
import { hasLostDigits } from './id-cells.ts';
import { findIdColumn, type IdOptions, readIdColumns } from './id-column.ts';
import { cellOf, readSheet, type SheetRow } from './sheet.ts';
import { findTable, nameColumnsOf, type SheetTable } from './table.ts';

interface ListedStudent {
  readonly id: string;
  readonly name: string;
  /** The student's cell in each id column, which may be blank. */
  readonly idCells: readonly string[];
  /** The id cells that are not blank. */
  readonly aliases: readonly string[];
}

/** A roster or a gradebook, in which the students' rows have been separated from the other rows. */
export interface ClassList extends SheetTable {
  readonly students: readonly (ListedStudent & { readonly row: SheetRow })[];
  /** There is one message for each student whose id is blank. */
  readonly missingIds: readonly { readonly line: number; readonly message: Message }[];
  /** The row in which Canvas gives each assignment's maximum. */
  readonly pointsRow?: SheetRow;
  /** The columns that hold the ids and the names. */
  readonly keyColumns: readonly number[];
  /** True if the file is Moodle's offline worksheet. */
  readonly isWorksheet: boolean;
}

const MAX_DIAGNOSTICS = 10;
const POINTS = /^(points possible|max(imum)? (points|score|grade)|배점|만점)$/i;
/** The label of a row that sums up the rows above it. */
export const SUMMARY = /^((grand )?totals?|sum|average|mean|median|count|합계|총계|평균)(:.*)?$/i;
const TEST_STUDENT = /^(test,? student|student,? test|테스트,? 학생|학생,? 테스트)$/i;

export function readClassList(path: string, shownAs: string, options: IdOptions): ClassList {
  const table = findTable(readSheet(path, shownAs), options.idColumn);
  const { header, body, sheet } = table;
  const { column, ids, areParticipants: isWorksheet } = findIdColumn(table, options);
  const headed = nameColumnsOf(header.cells).filter((one) => one !== column);
  const names = headed.length === 0 && isWorksheet && column === 0 && namesFollow(table) ? [1] : headed;
  const pointsRow = pointsRowOf(table, ids);
  const submitted = new Set(options.submitted);
  const idColumns = [ids, ...readIdColumns(table)];
  const people = body
    .map((row, index) => {
      const idCells = idColumns.map((cells) => cells[index] ?? '');
      return { row, id: ids[index] ?? '', name: nameIn(row, names), idCells, aliases: idCells.filter(Boolean) };
    })
    .filter(({ row, id, name }) => {
      if (submitted.has(id)) return true;
      const isRemark =
        header.cells.length > 1 && !row.cells.slice(1).some(Boolean) && /\p{L}[^\s\p{L}]* /u.test(cellOf(row, 0));
      const isSummary = SUMMARY.test(id) || (id === '' && SUMMARY.test(row.cells.find(Boolean) ?? ''));
      return row !== pointsRow && !(isRemark && name === '') && !isSummary && !TEST_STUDENT.test(name);
    });
  const students = people.filter(({ id }) => id !== '');
  const diagnostics = checkStudents(students, sheet.delimiter);
  if (students.length === 0)
    diagnostics.push({ line: header.line, message: 'No row below this header has a student with an id.' });
  if (diagnostics.length > 0)
    throw new InputError(diagnostics.slice(0, MAX_DIAGNOSTICS).map((diagnostic) => ({ ...diagnostic, file: shownAs })));
  const missingIds = people
    .filter(({ id, name }) => id === '' && name !== '')
    .slice(0, MAX_DIAGNOSTICS)
    .map(({ row, name }) => ({ line: row.line, message: SHEETS.noId({ name, heading: cellOf(header, column) }) }));
  return { ...table, students, missingIds, pointsRow, keyColumns: [column, ...names], isWorksheet };
}

/** In a worksheet, the names are in the second column, unless Moodle hides them for blind marking. */
function namesFollow({ body }: SheetTable): boolean {
  return new Set(body.map((row) => cellOf(row, 1))).size > body.length / 2;
}

/** Canvas translates this row's label, but not the heading "Student". The row is always above the students. */
function pointsRowOf({ header, body }: SheetTable, ids: readonly string[]): SheetRow | undefined {
  const labelled = body.find((row) => row.cells.some((cell) => POINTS.test(cell)));
  const isCanvas = roleOf(cellOf(header, 0)) === 'student' && header.cells.some((heading) => /\(\d+\)$/.test(heading));
  if (labelled || !isCanvas) return labelled;
  return body
    .slice(0, ids.findIndex(Boolean))
    .find((row) => cellOf(row, 0) !== '' && !row.cells.slice(1, 4).some(Boolean));
}

export function nameIn(row: SheetRow, columns: readonly number[]): string {
  const parts = columns.map((column) => cellOf(row, column).normalize()).filter(Boolean);
  const isFamilyFirst = parts.every((part) => /^[\p{sc=Hangul}\p{sc=Han}]+$/u.test(part));
  return isFamilyFirst ? parts.reverse().join('') : parts.join(' ');
}

function checkStudents(students: ClassList['students'], delimiter: string): Diagnostic[] {
  const firstLines = new Map<string, number>();
  return students.flatMap(({ id, name, row: { line } }) => {
    const earlier = firstLines.get(id);
    firstLines.set(id, earlier ?? line);
    if (/[\r\n]/.test(id) || (/[\r\n]/.test(name) && name.includes(delimiter))) {
      return { line, message: 'A quotation mark in this row is not closed before the next row. Close or remove it.' };
    }
    if (hasLostDigits(id)) {
      const fix = 'Export the file again, or format the column as text before saving it.';
      return { line, message: `A spreadsheet has rounded this id to ${id}. ${fix}` };
    }
    return earlier
      ? { line, message: `The id "${id}" is also on line ${earlier}. Keep one row for each student.` }
      : [];
  });
}

/** Reads a roster. A student without an id is an error, because that student would be missing from the reports. */
export function openRoster(path: string, shownAs: string, options: IdOptions): ClassList {
  const list = readClassList(path, shownAs, options);
  if (list.missingIds.length > 0)
    throw new InputError(list.missingIds.map(({ line, message }) => ({ file: shownAs, line, message: word(message) })));
  return list;
}
