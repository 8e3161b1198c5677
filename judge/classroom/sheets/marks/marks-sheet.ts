import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomically } from '../../../files/write.ts';
import type { Message } from '../../../messages/message.ts';
import type { Note } from '../../../model/class/class.ts';
import { type Diagnostic, InputError, messageOf } from '../../../model/diagnostic.ts';
import { didYouMean } from '../../../model/suggest.ts';
import { excelCsv, safeCell } from '../../../reporters/shared/spreadsheet.ts';
import type { NamedFile } from '../../course-files.ts';
import type { AssignmentName } from '../../identity.ts';
import { type ClassMember, createMemberFinder } from '../../members.ts';
import type { Rubric } from '../../policy/schema.ts';
import { nameIn, SUMMARY } from '../class-list.ts';
import { columnsNamed, columnsWhere, listHeadings, roleOf } from '../headings.ts';
import { hasLostDigits, parseIds } from '../id-cells.ts';
import type { NamedRow } from '../names.ts';
import { parseMark } from '../numbers.ts';
import { cellOf, HEADER_SEARCH_ROWS, readSheet, type Sheet, type SheetRow } from '../sheet.ts';
import { nameColumnsOf } from '../table.ts';
import { checkMarkedNames, checkUnreadColumns } from './checks.ts';
import { hasPlacedNote, noteLines, readNote } from './notes.ts';
import { readStamp, type Stamp, writeStamp } from './stamp.ts';

export interface ManualMarks {
  /** A mark is null while its cell is blank. */
  readonly marks: Record<string, number | null>;
  readonly comment?: string;
  /** There is one note for each line of `notesCell`. */
  readonly notes?: Note[];
  readonly notesCell?: string;
}

interface MarksSheet {
  /** The key is a student's id. */
  readonly given: ReadonlyMap<string, ManualMarks>;
  readonly isStamped: boolean;
  readonly warnings: readonly Message[];
}

/** The maximum of each manual mark, by its name. */
type Maximums = Readonly<Record<string, number>>;
type FindStudent = (typed: string) => ClassMember | undefined;

interface MarksTable {
  readonly header: SheetRow;
  readonly body: readonly SheetRow[];
  readonly idColumn: number;
  readonly markColumns: readonly { readonly name: string; readonly maximum: number; readonly column: number }[];
  readonly commentColumn?: number;
  readonly notesColumn?: number;
  readonly nameColumns: readonly number[];
}

const SPREADSHEET_ERROR = /^#(NAME\?|VALUE!|REF!|ERROR!|N\/A)$/;
const MAX_DIAGNOSTICS = 10;
export const COMMENT_HEADINGS: readonly string[] = ['comment', 'comments', 'feedback', 'feedback comments'];
/** The second is for a sheet in which `notes` is a mark, or the teacher's own column. */
export const NOTES_HEADINGS: readonly string[] = ['notes', 'line notes'];
/** Excel turns such text into a number, a date or a truth value. It shows at most 11 digits in full. */
const CONVERTED_BY_EXCEL =
  /^(?![1-9]\d{0,10}$)([\p{N}\p{Sc}.,(#]|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*[-./ ]?\d|(true|false)$)/iu;

/** Reads the marks and comments that a person gave. `checkStamp` throws if the sheet is another assignment's. */
export function readMarksSheet(
  file: NamedFile,
  manual: Maximums,
  members: readonly ClassMember[],
  rubric: Rubric = {},
  checkStamp?: (stamp: Stamp) => void,
): MarksSheet {
  const {
    table: _table,
    lines: _lines,
    ...read
  } = parseMarks(readSheet(file.path, file.shownAs), { manual, rubric }, members, checkStamp);
  return read;
}

/** Also says where each cell is, for whoever changes one. `lines` has the line of each student's row. */
export function parseMarks(
  whole: Sheet,
  { manual, rubric }: { readonly manual: Maximums; readonly rubric: Rubric },
  members: readonly ClassMember[],
  checkStamp?: (stamp: Stamp) => void,
): MarksSheet & { readonly table: MarksTable; readonly lines: ReadonlyMap<string, number> } {
  const find = createMemberFinder(members);
  const { sheet, stamp } = withoutStamp(whole);
  if (stamp) checkStamp?.(stamp);
  const findByCell: FindStudent = (cell) =>
    cell === '' ? undefined : (find(unguarded(cell)) ?? find(cell) ?? find(parseIds([cell], []).ids[0] ?? ''));
  const table = findMarksTable(sheet, manual, Object.keys(rubric).length > 0, findByCell);
  const students = new Map<string, ManualMarks>();
  const lines = new Map<string, number>();
  const named: NamedRow[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const row of table.body) {
    const report = (message: string): null => {
      diagnostics.push({ file: sheet.shownAs, line: row.line, message });
      return null;
    };
    const typed = cellOf(row, table.idColumn);
    const cell = cellOf(row, table.commentColumn ?? -1);
    const comment = (needsGuard(cell) ? cell.replace(/^'/, '') : unguarded(cell)).replace(/\r\n?/g, '\n');
    const misplaced = findMisplacedCells(row, table, sheet.delimiter, findByCell);
    if (misplaced) {
      report(misplaced);
      continue;
    }
    const marks = table.markColumns.map(({ name, maximum, column }) => {
      const cell = cellOf(row, column);
      const mark = cell === '' ? null : parseMark(cell, maximum);
      return [name, typeof mark === 'string' ? report(`The mark "${cell}" for ${name} ${mark}`) : mark] as const;
    });
    if (SPREADSHEET_ERROR.test(cell)) {
      report(`The comment is a spreadsheet's error, ${comment}. Type it again, with a ' before it.`);
    }
    const member = findByCell(typed);
    if (!member) report(describeUnknown(typed));
    else if (lines.has(member.id))
      report(`"${typed}" is also on line ${lines.get(member.id)}. Keep one row for each student.`);
    else {
      const { id, name: known } = member;
      const written = noteLines(unguarded(cellOf(row, table.notesColumn ?? -1)));
      const notes = written.flatMap((line) => {
        const note = readNote(line, rubric, member);
        return typeof note === 'string' ? (report(`The note "${line}" ${note}`) ?? []) : note;
      });
      lines.set(id, row.line);
      named.push({ id, known, line: row.line, name: unguarded(nameIn(row, table.nameColumns)) });
      students.set(id, {
        marks: Object.fromEntries(marks),
        ...(comment !== '' && { comment }),
        ...(notes.length > 0 && { notes, notesCell: written.join('\n') }),
      });
    }
  }
  if (diagnostics.length > 0) throw new InputError(diagnostics.slice(0, MAX_DIAGNOSTICS));
  const read = [
    table.idColumn,
    table.commentColumn ?? -1,
    table.notesColumn ?? -1,
    ...table.markColumns.map(({ column }) => column),
  ];
  return {
    table,
    lines,
    given: students,
    isStamped: stamp !== undefined,
    warnings: [...checkMarkedNames(sheet.shownAs, named, members), ...checkUnreadColumns(sheet.shownAs, table, read)],
  };
}

/** The stamp heads no column, so a cell below it is a stray one. */
function withoutStamp(sheet: Sheet): { sheet: Sheet; stamp?: Stamp } {
  const header = sheet.rows.slice(0, HEADER_SEARCH_ROWS).find(({ cells }) => cells.some(readStamp));
  if (!header) return { sheet };
  const column = header.cells.findIndex(readStamp);
  const cells = column === header.cells.length - 1 ? header.cells.slice(0, -1) : header.cells.with(column, '');
  const rows = sheet.rows.map((row) => (row === header ? { ...row, cells } : row));
  return { sheet: { ...sheet, rows }, stamp: readStamp(cellOf(header, column)) };
}

/** Writes a sheet with blank marks for a person to fill in. */
export function writeMarksTemplate(
  path: string,
  members: readonly { readonly id: string; readonly name: string }[],
  manual: Maximums,
  assignment: AssignmentName,
  hasRubric = false,
): void {
  const names = Object.keys(manual);
  const unused = (...headings: string[]): string => headings.find((one) => !columnsNamed(one, names).length) ?? '';
  const header = [
    unused('id', 'student id'),
    unused('name', 'full name'),
    ...names,
    unused(...COMMENT_HEADINGS),
    ...(hasRubric ? [unused(...NOTES_HEADINGS)] : []),
  ];
  const blanks = header.slice(2).map(() => '');
  const rows = members.map(({ id, name }) => [exactCell(id), safeCell(name), ...blanks]);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, excelCsv([[...header.map(exactCell), writeStamp(assignment)], ...rows]));
  } catch (error) {
    throw new InputError({ file: path, message: `The sheet for marks cannot be written: ${messageOf(error)}` });
  }
}

/** Writes text so that a spreadsheet neither converts it nor runs it. `unguarded` and `readSheet` undo this. */
export function exactCell(text: string): string {
  if (/^'*"[^"]*"$/.test(text)) return `'${safeCell(text)}`;
  // A text in a formula has at most 255 characters.
  if (CONVERTED_BY_EXCEL.test(text) && text.length <= 255 && !/[";\r\n]/.test(text)) return `="${text}"`;
  return safeCell(/^'+\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text);
}

/** A bare number would pass for the decimals of the mark before it, and `#N/A` for a spreadsheet's error. */
export function commentCell(text: string): string {
  return needsGuard(text) ? `'${text}` : exactCell(text);
}

function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  return /^\d+$/.test(bare) || SPREADSHEET_ERROR.test(bare);
}

function unguarded(cell: string): string {
  return cell.replace(/^'(?='*(?:\s*[=+\-@＝＋－＠]|"[^"]*"$))|(?<=;)'(?=["\s]*[=+\-@＝＋－＠])/g, '');
}

function findMarksTable(sheet: Sheet, manual: Maximums, hasRubric: boolean, find: FindStudent): MarksTable {
  const names = Object.keys(manual);
  const rows = sheet.rows.filter(({ cells }) => /[\p{L}\p{N}]/u.test(cells.join()) || cells.some(find));
  const isId = (heading: string): boolean => roleOf(heading) === 'id' || roleOf(heading) === 'student';
  const likeness = ({ cells }: SheetRow): number =>
    Number(cells.some(isId)) + [...names, 'comment'].filter((name) => columnsNamed(name, cells).length > 0).length;
  const [header] = rows.slice(0, HEADER_SEARCH_ROWS).sort((a, b) => likeness(b) - likeness(a));
  const refuse = (message: string): InputError => new InputError({ file: sheet.shownAs, line: header?.line, message });
  if (!header || likeness(header) === 0) {
    throw refuse(`No header row was found. Add one with the headings ${listHeadings(['id', ...names, 'comment'])}.`);
  }
  const missing = (name: string): InputError =>
    refuse(`No column is headed "${name}". Add it, or rename one of ${listHeadings(header.cells)}.`);
  const columnNamed = (name: string, headings: readonly string[]): number | undefined => {
    const [column, twin] = columnsNamed(name, headings);
    if (twin !== undefined) throw refuse(`Two columns are headed "${name}". Rename one of them.`);
    return column;
  };
  const others = header.cells.map(unguarded);
  const markColumns = Object.entries(manual).map(([name, maximum]) => {
    const column = columnNamed(name, others);
    if (column === undefined) throw missing(name);
    others[column] = '';
    return { name, maximum, column };
  });
  const commentColumn = COMMENT_HEADINGS.map((name) => columnNamed(name, others)).find((one) => one !== undefined);
  // A sheet needs no comments, but those under a misspelled heading would be lost.
  if (commentColumn === undefined && (names.length === 0 || didYouMean('comment', others))) throw missing('comment');
  const below = rows.filter((row) => row.line > header.line && row.cells.join() !== header.cells.join());
  const holdsNotes = (column: number): boolean => below.some((row) => hasPlacedNote(cellOf(row, column)));
  const headed = NOTES_HEADINGS.map((name) => columnNamed(name, others)).findLast((one) => one !== undefined);
  // Without a rubric, a column with no note on a line may be the teacher's own, which no student should read.
  const isOwn = (column: number): boolean =>
    !hasRubric && !holdsNotes(column) && below.some((row) => cellOf(row, column));
  const notesColumn = headed === undefined || isOwn(headed) ? undefined : headed;
  // Notes under a misspelled heading would lose their points.
  const isStray = (column: number): boolean => column !== commentColumn && holdsNotes(column);
  if (hasRubric && headed === undefined && [...others.keys()].some(isStray)) throw missing('notes');
  const read = [...markColumns.map(({ column }) => column), commentColumn ?? -1, notesColumn ?? -1];
  const known = (column: number): number => below.filter((row) => find(cellOf(row, column))).length;
  const idColumn = columnNamed('id', others) ?? columnsWhere(others, isId).sort((a, b) => known(b) - known(a))[0];
  if (idColumn === undefined) throw missing('id');
  const isSummary = (row: SheetRow): boolean => {
    const id = cellOf(row, idColumn);
    // A comment such as "Average" does not make a row without an id a summary.
    const label = id || row.cells.find((cell, column) => cell !== '' && !read.includes(column));
    return SUMMARY.test(label ?? '') && !find(id);
  };
  const body = below.filter(
    (row) => [idColumn, ...read].some((column) => cellOf(row, column) !== '') && !isSummary(row),
  );
  const nameColumns = nameColumnsOf(others).filter((column) => column !== idColumn);
  return { header, body, idColumn, markColumns, commentColumn, notesColumn, nameColumns };
}

/** In a sheet that was typed by hand, a stray delimiter or quotation mark moves text into the wrong cell. */
function findMisplacedCells(
  row: SheetRow,
  table: MarksTable,
  delimiter: string,
  find: FindStudent,
): string | undefined {
  const { header, body, markColumns, commentColumn = -1 } = table;
  const laterLines = row.cells.flatMap((cell) => cell.split(/[\r\n]+/).slice(1));
  const isLostRow = (line: string): boolean => {
    const student = line.includes(delimiter) && find(line.split(delimiter)[table.idColumn] ?? '');
    return !!student && !body.some((other) => find(cellOf(other, table.idColumn)) === student);
  };
  if (laterLines.some(isLostRow)) {
    return 'A quotation mark in this row is not closed before the next row. Close or remove it.';
  }
  const isLonger = row.cells.length > header.cells.length && body.some(({ cells }) => cells.length < row.cells.length);
  const split = markColumns.find(
    ({ column }) =>
      column + 1 < row.cells.length &&
      /^\d+,\d+$/.test(row.cells.slice(column, column + 2).join(delimiter)) &&
      (isLonger || column + 1 === commentColumn),
  );
  if (split) {
    const [whole, fraction] = row.cells.slice(split.column);
    return `${whole},${fraction} could be one mark or two cells. Write ${whole}.${fraction}, or put words in the comment.`;
  }
  if (!row.cells.slice(header.cells.length).some(Boolean)) return undefined;
  return `This row has more cells than the header. Put quotation marks around a cell that holds "${delimiter}".`;
}

function describeUnknown(typed: string): string {
  if (typed === '') return 'This row has no id. Fill it in, or delete the row.';
  if (!hasLostDigits(typed)) return `No student has the id "${typed}". Correct it, or delete the row.`;
  return `A spreadsheet has rounded this id to ${typed}. Format the column as text, and type the id again.`;
}
