import type { Student } from '../../model/class/class.ts';
import { formatDiagnostic } from '../../model/diagnostic.ts';
import { roundScore } from '../../model/score.ts';
import { type ClassList, readClassList } from './class-list.ts';
import { type CommentedRow, fillComments } from './fill/comments.ts';
import { type CellEdit, rewriteCells } from './fill/rewrite.ts';
import { findGradeColumn, type GradeColumn } from './grade-column.ts';
import type { IdOptions } from './id-column.ts';
import { joinIds } from './ids.ts';
import { parseNumber } from './numbers.ts';
import { cellOf, gradebookIsWorkbook, isWorkbook, type SheetRow } from './sheet.ts';

export interface Gradebook {
  readonly list: ClassList;
  /** Returns the teacher's file with these grades and comments in it. Every other byte stays as it was. */
  fill(students: readonly Student[]): FilledGradebook;
}

interface FilledGradebook {
  readonly bytes: Buffer;
  readonly warnings: string[];
}

/** Makes every check at once, so that filling in the gradebook cannot fail after the class is judged. */
export function openGradebook(
  path: string,
  shownAs: string,
  options: IdOptions & { readonly column?: string },
): Gradebook {
  const list = readClassList(path, shownAs, options);
  if (isWorkbook(list.sheet.bytes)) throw gradebookIsWorkbook(shownAs);
  const target = findGradeColumn(list, options.column);
  return {
    list,
    fill: (students) => fill(list, target, students),
  };
}

function fill(list: ClassList, { column, maximum }: GradeColumn, students: readonly Student[]): FilledGradebook {
  const warnings = list.missingIds.map(formatDiagnostic);
  const warn = (message: string, row?: SheetRow): void => {
    warnings.push(formatDiagnostic({ file: list.sheet.shownAs, line: row?.line, message }));
  };
  if (maximum === undefined) warn(`"${cellOf(list.header, column)}" has no maximum, so its grades are not scaled.`);
  const rows = new Map(list.students.map(({ id, row }) => [id, row]));
  const joined = joinIds(
    students.map(({ id }) => id),
    [...rows.keys()],
  );
  const mark = decimalMarkOf(list, column);
  // Canvas and Blackboard take a grade above the maximum as extra credit, but Moodle drops it.
  const highest = list.isWorksheet && maximum !== undefined ? Math.floor(roundScore(maximum * 100)) / 100 : Infinity;
  const edits: CellEdit[] = [];
  const commented: CommentedRow[] = [];
  for (const { id, name, status, total, maxTotal, comment } of students) {
    const who = name === '' ? id : `${id} (${name})`;
    const row = rows.get(joined.get(id) ?? '');
    if (row && comment && status !== 'unmarked') commented.push({ who, row, comment });
    if (status !== 'graded' || total === null) continue;
    if (!row) warn(`${who} has no row, so their grade, ${total} of ${maxTotal}, is not in the file.`);
    else if (maxTotal === 0) warn(`${who} keeps their cell, as the problems are worth no points.`, row);
    else {
      const earned = maximum === undefined ? roundScore(total) : roundScore((total * maximum) / maxTotal);
      const grade = Math.min(earned, highest);
      const old = cellOf(row, column);
      if (/\p{L}/u.test(old) && parseNumber(old, ',') === undefined)
        warn(`${who} had "${old}", which ${grade} replaces.`, row);
      if (grade < earned && total > maxTotal)
        warn(`${who} earned ${earned} of ${maximum}, but gets ${grade}: Moodle drops a grade above the maximum.`, row);
      edits.push({ row, column, text: grade.toFixed(2).replace('.', mark) });
    }
  }
  if (list.isWorksheet) edits.push(...fillComments(list, commented, warn));
  return { bytes: rewriteCells(list.sheet, edits), warnings };
}

/** Uses the decimal mark of the nearest grades. If the file has no decimals, semicolons imply a decimal comma. */
function decimalMarkOf({ sheet, body, pointsRow, keyColumns }: ClassList, column: number): string {
  const near = [pointsRow, ...body].flatMap((row) => [cellOf(row, column), cellOf(row, column + 1)]);
  const far = body.flatMap(({ cells }) => cells.filter((_, index) => !keyColumns.includes(index)));
  const decimal = [...near, ...far].find((cell) => /^\d{1,4}([.,]\d{3})?[.,](\d{1,2}|\d{4,})$/.test(cell));
  return decimal?.replace(/\d/g, '').at(-1) ?? (sheet.delimiter === ';' ? ',' : '.');
}
