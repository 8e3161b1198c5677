import type { Message } from '../../../messages/message.ts';
import { atPlace } from '../../../messages/phrases.ts';
import { SHEETS } from '../../../messages/sheets.ts';
import type { Student } from '../../../model/class/class.ts';
import { roundScore } from '../../../model/score.ts';
import { type ClassList, readClassList } from '../class-list.ts';
import type { IdOptions } from '../id-column.ts';
import { joinIds } from '../ids.ts';
import { parseNumber } from '../numbers.ts';
import { cellOf, gradebookIsWorkbook, isWorkbook, type SheetRow } from '../sheet.ts';
import { type CommentedRow, fillComments } from './comments.ts';
import { findGradeColumn, type GradeColumn } from './grade-column.ts';
import { type FillHistory, type OwnFolder, readColumnHistory } from './history.ts';
import { checkUnfilledColumn, findOverruled, holds, type NewGrade } from './old-grades.ts';
import { findOmissions } from './omissions.ts';
import { type CellEdit, rewriteCells } from './rewrite.ts';

export interface Gradebook {
  readonly list: ClassList;
  /** Throws if the column is plainly another assignment's, and returns warnings if it may be. It needs no grades. */
  checkColumn(folder: OwnFolder): Message[];
  /** Returns the teacher's file with these grades and comments in it. Throws if its column is another assignment's. */
  fill(students: readonly Student[], folder?: OwnFolder): FilledGradebook;
}

interface FilledGradebook {
  readonly bytes: Buffer;
  readonly warnings: Message[];
  /** For the folder's record. */
  readonly history: FillHistory;
  readonly comments?: string[];
}

const LOCKED = /^(no|nein|non|não|nee|nej|nie|ei|нет|아니[요오]|いいえ|否)$/i;
const UPLOAD_AGAIN = SHEETS.uploadAgain();

/** Makes every check that needs no grades, so that it fails before the class is judged. */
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
    checkColumn(folder) {
      const { written, totals } = readColumnHistory(list, target.column, folder);
      if (written.size > 0 || totals.length > 0) return [];
      const handedIn = new Set(
        joinIds(
          options.submitted,
          list.students.map(({ id }) => id),
        ).values(),
      );
      const cells = list.students
        .filter(({ id }) => handedIn.has(id))
        .map(({ id, row }) => ({ who: id, row, old: cellOf(row, target.column) }));
      return checkUnfilledColumn(list, target.column, cells);
    },
    fill: (students, folder) => fill(list, target, students, folder),
  };
}

function fill(list: ClassList, target: GradeColumn, students: readonly Student[], folder?: OwnFolder): FilledGradebook {
  const { column, maximum, lockColumn = -1 } = target;
  const warnings = list.missingIds.map(({ line, message }) => atPlace(list.sheet.shownAs, line, message));
  const warn = (message: Message, row?: SheetRow): void => {
    warnings.push(atPlace(list.sheet.shownAs, row?.line, message));
  };
  if (maximum === undefined) warn(SHEETS.noMaximum({ heading: cellOf(list.header, column) }));
  const rows = new Map(list.students.map(({ id, row }) => [id, row]));
  const joined = joinIds(
    students.map(({ id }) => id),
    [...rows.keys()],
  );
  const mark = decimalMarkOf(list, column);
  // Canvas and Blackboard take a grade above the maximum as extra credit, but Moodle drops it.
  const highest = list.isWorksheet && maximum !== undefined ? Math.floor(roundScore(maximum * 100)) / 100 : Infinity;
  const scale = (total: number, maxTotal: number): number =>
    roundScore(maximum === undefined ? total : (total * maximum) / maxTotal);
  const history = readColumnHistory(list, column, folder);
  const lastTotals = new Map(history.totals.map(({ id, total }) => [id, total]));
  const grades: NewGrade[] = [];
  const commented: CommentedRow[] = [];
  for (const { id, name, status, total, maxTotal, comment } of students) {
    const who = name === '' ? id : `${id} (${name})`;
    const row = rows.get(joined.get(id) ?? '');
    const isLocked = LOCKED.test(cellOf(row, lockColumn));
    if (row && comment && status !== 'unmarked' && !isLocked) commented.push({ id, who, row, comment });
    if (status !== 'graded' || total === null) continue;
    if (!row) warn(SHEETS.noRow({ who, total, maxTotal }));
    else if (maxTotal === 0) warn(SHEETS.noPoints({ who }), row);
    else if (isLocked) {
      warn(SHEETS.locked({ who, grade: scale(total, maxTotal) }), row);
    } else {
      const earned = scale(total, maxTotal);
      const grade = Math.min(earned, highest);
      if (grade < earned && total > maxTotal)
        warn(SHEETS.aboveMaximum({ who, earned, maximum: Number(maximum), grade }), row);
      const last = lastTotals.get(id) ?? null;
      const earlier = last === null ? (history.written.get(id) ?? []) : [Math.min(scale(last, maxTotal), highest)];
      grades.push({ id, who, row, grade, earlier, old: cellOf(row, column) });
    }
  }
  const overruled = findOverruled(list, column, grades, history);
  const written = new Map(history.written);
  const edits: CellEdit[] = [];
  for (const one of grades) {
    const { id, who, row, grade, earlier, old } = one;
    if (overruled.has(one)) {
      warn(SHEETS.keptCell({ who, old, grade }), row);
      if (earlier.length > 0) written.set(id, earlier);
      continue;
    }
    const isOurs = [grade, ...earlier].some((value) => holds(old, value));
    if (!isOurs && /[\p{L}\p{N}]/u.test(old)) warn(SHEETS.replacedCell({ who, old, grade }), row);
    // The same export must give the same file next time, so the grade that is replaced counts as the judge's.
    const replaced = isOurs ? [] : (parseNumber(old, mark === ',' ? '.' : ',') ?? []);
    written.set(id, [...new Set([replaced, earlier].flat().filter((value) => value !== grade)), grade]);
    edits.push({ row, column, text: grade.toFixed(2).replace('.', mark) });
  }
  const comments = list.isWorksheet ? fillComments(list, commented, folder, warn) : undefined;
  if (comments) {
    edits.push(...comments.edits);
    const isStale = ({ old, earlier }: NewGrade): boolean => earlier.slice(-1).some((last) => !holds(old, last));
    if (grades.some((one) => !overruled.has(one) && isStale(one))) warn(UPLOAD_AGAIN);
  }
  return {
    bytes: rewriteCells(list.sheet, edits, findOmissions(list, column, edits)),
    warnings,
    comments: comments?.keys,
    history: { ...folder?.record.filled, ...(written.size > 0 && { [history.key]: Object.fromEntries(written) }) },
  };
}

/** Uses the decimal mark of the nearest grades. If the file has no decimals, semicolons imply a decimal comma. */
function decimalMarkOf({ sheet, body, pointsRow, keyColumns }: ClassList, column: number): string {
  const near = [pointsRow, ...body].flatMap((row) => [cellOf(row, column), cellOf(row, column + 1)]);
  const far = body.flatMap(({ cells }) => cells.filter((_, index) => !keyColumns.includes(index)));
  const decimal = [...near, ...far].find((cell) => /^\d{1,4}([.,]\d{3})?[.,](\d{1,2}|\d{4,})$/.test(cell));
  return decimal?.replace(/\d/g, '').at(-1) ?? (sheet.delimiter === ';' ? ',' : '.');
}
