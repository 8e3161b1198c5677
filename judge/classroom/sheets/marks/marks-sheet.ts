import type { Message } from '../../../messages/message.ts';
import type { Note } from '../../../model/class/class.ts';
import { type Diagnostic, InputError } from '../../../model/diagnostic.ts';
import type { NamedFile } from '../../course-files.ts';
import { type ClassMember, createMemberFinder } from '../../members.ts';
import type { Rubric } from '../../policy/schema.ts';
import { nameIn } from '../class-list.ts';
import { hasLostDigits, parseIds } from '../id-cells.ts';
import type { NamedRow } from '../names.ts';
import { parseMark } from '../numbers.ts';
import { cellOf, HEADER_SEARCH_ROWS, readSheet, type Sheet } from '../sheet.ts';
import { needsGuard, SPREADSHEET_ERROR, unguarded } from './cells.ts';
import { checkMarkedNames, checkUnreadColumns } from './checks.ts';
import { type FindStudent, findMarksTable, findMisplacedCells, type MarksTable, type Maximums } from './marks-table.ts';
import { noteLines, readNote } from './notes.ts';
import { readStamp, type Stamp } from './stamp.ts';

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

const MAX_DIAGNOSTICS = 10;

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

function describeUnknown(typed: string): string {
  if (typed === '') return 'This row has no id. Fill it in, or delete the row.';
  if (!hasLostDigits(typed)) return `No student has the id "${typed}". Correct it, or delete the row.`;
  return `A spreadsheet has rounded this id to ${typed}. Format the column as text, and type the id again.`;
}
