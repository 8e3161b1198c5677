import type { ClassList } from '../class-list.ts';
import { columnsNamed, roleOf } from '../headings.ts';
import { cellOf } from '../sheet.ts';
import { isBrightspace, siteKeyOf } from './grade-column.ts';
import type { CellEdit, Omissions } from './rewrite.ts';

/**
 * A course site imports every cell that differs from its own, so an old cell would undo a newer grade. A site's export
 * therefore keeps only the columns that name the students, the grade's column, and the rows that are filled in.
 */
export function findOmissions(list: ClassList, gradeColumn: number, edits: readonly CellEdit[]): Omissions {
  const { header, body, students, pointsRow, keyColumns, isWorksheet } = list;
  const edited = new Set(edits.map(({ row }) => row));
  const firstLine = students[0]?.row.line ?? 0;
  const unfilled = body.filter((row) => row.line >= firstLine && row !== pointsRow && !edited.has(row));
  // Moodle skips a blank grade.
  if (isWorksheet)
    return { rows: new Set(unfilled.filter((row) => cellOf(row, gradeColumn) !== '')), columns: new Set() };
  const isNeeded = findNeededColumns(header.cells);
  if (!isNeeded) return { rows: new Set(), columns: new Set() };
  // The first column has the label of a row such as Points Possible.
  const kept = [gradeColumn, ...keyColumns, ...(siteKeyOf(cellOf(header, 0)) === undefined ? [0] : [])];
  const columns = [...header.cells.keys()].filter((column) => !kept.includes(column) && !isNeeded(column));
  return { rows: new Set(unfilled), columns: new Set(columns) };
}

/** Returns a test for the columns that the site needs, or undefined if the sheet is the teacher's own. */
function findNeededColumns(headings: readonly string[]): ((column: number) => boolean) | undefined {
  const has = (heading: string): boolean => columnsNamed(heading, headings).length > 0;
  const namesStudent = (column: number): boolean => !['grade', undefined].includes(roleOf(headings[column] ?? ''));
  if (isBrightspace(headings)) {
    return (column) => namesStudent(column) || columnsNamed('End-of-Line Indicator', headings).includes(column);
  }
  const isBlackboard = headings.some((heading) => /\] ?\|\d+$/.test(heading));
  const firstGrade = headings.findIndex(siteKeyOf);
  if (isBlackboard) return (column) => column < firstGrade;
  const isCanvas =
    has('ID') &&
    (has('SIS Login ID') ||
      (firstGrade >= 0 && (roleOf(headings[0] ?? '') === 'student' || (has('Student') && has('Section')))));
  if (!isCanvas) return undefined;
  const [section = -1] = columnsNamed('Section', headings);
  const isBeforeGrades = (column: number): boolean => column < (firstGrade < 0 ? section : firstGrade);
  return (column) =>
    siteKeyOf(headings[column] ?? '') === undefined &&
    (namesStudent(column) || column === section || isBeforeGrades(column));
}
