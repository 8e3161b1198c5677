import type { Message } from '../../../messages/message.ts';
import { joinParts } from '../../../messages/message.ts';
import { atPlace } from '../../../messages/phrases.ts';
import { SHEETS } from '../../../messages/sheets.ts';
import { word } from '../../../messages/words.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { ClassList } from '../class-list.ts';
import { parseNumber } from '../numbers.ts';
import { cellOf, type SheetRow } from '../sheet.ts';
import type { ColumnHistory } from './history.ts';

/** A grade that is about to be written, and the cell that it would replace. */
export interface NewGrade {
  readonly id: string;
  /** The student, as a warning names them. */
  readonly who: string;
  readonly row: SheetRow;
  readonly grade: number;
  readonly old: string;
  /** The grades that earlier runs gave this student. The latest is last. */
  readonly earlier: number[];
}

type OldCell = Pick<NewGrade, 'who' | 'row' | 'old'>;

const MOST_NAMED = 3;
const EXCUSED = /^(ex|excused|exempt(ed)?)$/i;
/** Any other word, such as Blackboard's "Needs Grading", only holds the place of a grade. */
const GRADE_WORD = /^([a-f][+\-−0]?|(in)?complete|pass|fail|[\d.,]+ ?%)$/i;

/** A site may round a grade to one decimal. */
export function holds(cell: string, grade: number): boolean {
  const readings = [parseNumber(cell, ','), parseNumber(cell, '.')];
  return readings.some((value) => value !== undefined && (value === grade || value === Math.round(grade * 10) / 10));
}

/**
 * Returns the grades that must not be written, because a person has since put another one in their cell.
 * Throws if the column holds grades, and this assignment has never been filled into it.
 */
export function findOverruled(
  list: ClassList,
  column: number,
  grades: readonly NewGrade[],
  { written, copied }: ColumnHistory,
): Set<NewGrade> {
  const held = grades.filter(({ old }) => isGrade(old));
  // A site can put a 0 in for work that has not come yet.
  const foreign = held.filter(
    ({ old, grade, earlier }) => ![grade, ...(earlier.length > 0 ? earlier : [0])].some((one) => holds(old, one)),
  );
  const excused = grades.filter(({ old }) => EXCUSED.test(old));
  const regraded = grades.filter(({ earlier }) => earlier.length > 0);
  const wereCopied = regraded.filter(({ earlier }) => earlier.some((one) => copied.some((cell) => holds(cell, one))));
  if (foreign.length === 0 || written.size > 0) return new Set([...excused, ...foreign]);
  if (wereCopied.length * 2 > regraded.length) {
    // Only the last run's grades are known. If most cells differ from them, the cells are from a run before it.
    return new Set([...excused, ...(foreign.length * 2 > held.length ? [] : foreign)]);
  }
  throw new InputError(word(describeOtherGrades(list, column, foreign)));
}

/**
 * Looks at a column that this assignment has never filled, before any grade is known. Throws if it holds a grade that the
 * judge never writes, such as B+. Numbers get a warning, because they may turn out to be the judge's own.
 */
export function checkUnfilledColumn(list: ClassList, column: number, cells: readonly OldCell[]): Message[] {
  const held = cells.filter(({ old }) => isGrade(old) && !holds(old, 0));
  const words = held.filter(({ old }) => (parseNumber(old, ',') ?? parseNumber(old, '.')) === undefined);
  if (words.length > 0) throw new InputError(word(describeOtherGrades(list, column, words)));
  if (held.length === 0) return [];
  return [SHEETS.mayGradeNobody({ cause: describeOtherGrades(list, column, held) })];
}

function isGrade(cell: string): boolean {
  return /\d/.test(cell) ? !/\p{L}{2}/u.test(cell) : GRADE_WORD.test(cell);
}

function describeOtherGrades({ sheet, header }: ClassList, column: number, cells: readonly OldCell[]): Message {
  const examples = cells.slice(0, MOST_NAMED).map(({ who, old }) => SHEETS.gradeOf({ old, who }));
  const message = SHEETS.otherGrades({ heading: cellOf(header, column), examples: joinParts(examples, ', ') });
  return atPlace(sheet.shownAs, cells[0]?.row.line, message);
}
