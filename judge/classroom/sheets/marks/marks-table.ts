import { InputError } from '../../../model/diagnostic.ts';
import { didYouMean } from '../../../model/suggest.ts';
import type { ClassMember } from '../../members.ts';
import { SUMMARY } from '../class-list.ts';
import { columnsNamed, columnsWhere, listHeadings, roleOf } from '../headings.ts';
import { cellOf, HEADER_SEARCH_ROWS, type Sheet, type SheetRow } from '../sheet.ts';
import { nameColumnsOf } from '../table.ts';
import { unguarded } from './cells.ts';
import { hasPlacedNote } from './notes.ts';

/** The maximum of each manual mark, by its name. */
export type Maximums = Readonly<Record<string, number>>;
export type FindStudent = (typed: string) => ClassMember | undefined;

export interface MarksTable {
  readonly header: SheetRow;
  readonly body: readonly SheetRow[];
  readonly idColumn: number;
  readonly markColumns: readonly { readonly name: string; readonly maximum: number; readonly column: number }[];
  readonly commentColumn?: number;
  readonly notesColumn?: number;
  readonly nameColumns: readonly number[];
}

export const COMMENT_HEADINGS: readonly string[] = ['comment', 'comments', 'feedback', 'feedback comments'];
/** The second is for a sheet in which `notes` is a mark, or the teacher's own column. */
export const NOTES_HEADINGS: readonly string[] = ['notes', 'line notes'];

export function findMarksTable(sheet: Sheet, manual: Maximums, hasRubric: boolean, find: FindStudent): MarksTable {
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
export function findMisplacedCells(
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
