import { byteOrderOf } from '../../files/text.ts';
import type { Student } from '../../model/class/class.ts';
import { formatDiagnostic } from '../../model/diagnostic.ts';
import { roundScore } from '../../model/score.ts';
import { type ClassList, readClassList } from './class-list.ts';
import { findGradeColumn, type GradeColumn } from './grade-column.ts';
import type { IdOptions } from './id-column.ts';
import { joinIds } from './ids.ts';
import { parseNumber } from './numbers.ts';
import { breaksOf, cellOf, type Sheet, type SheetRow } from './sheet.ts';

export interface Gradebook {
  readonly list: ClassList;
  /** Returns the teacher's file with these grades in it. Every other byte stays as it was. */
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
  const values = new Map<SheetRow, string>();
  for (const { id, name, status, total, maxTotal } of students) {
    if (status !== 'graded' || total === null) continue;
    const who = name === '' ? id : `${id} (${name})`;
    const row = rows.get(joined.get(id) ?? '');
    if (!row) warn(`${who} has no row, so their grade, ${total} of ${maxTotal}, is not in the file.`);
    else if (maxTotal === 0) warn(`${who} keeps their cell, as the problems are worth no points.`, row);
    else {
      const grade = maximum === undefined ? roundScore(total) : roundScore((total * maximum) / maxTotal);
      const old = cellOf(row, column);
      if (/\p{L}/u.test(old) && parseNumber(old, ',') === undefined)
        warn(`${who} had "${old}", which ${grade} replaces.`, row);
      if (grade > (maximum ?? grade))
        warn(`${who} gets ${grade} of ${maximum}. Moodle drops a grade above the maximum.`, row);
      values.set(row, grade.toFixed(2).replace('.', mark));
    }
  }
  return { bytes: rewriteColumn(list.sheet, column, values), warnings };
}

/** Uses the decimal mark of the nearest grades. If the file has no decimals, semicolons imply a decimal comma. */
function decimalMarkOf({ sheet, body, pointsRow, keyColumns }: ClassList, column: number): string {
  const near = [pointsRow, ...body].flatMap((row) => [cellOf(row, column), cellOf(row, column + 1)]);
  const far = body.flatMap(({ cells }) => cells.filter((_, index) => !keyColumns.includes(index)));
  const decimal = [...near, ...far].find((cell) => /^\d{1,4}([.,]\d{3})?[.,](\d{1,2}|\d{4,})$/.test(cell));
  return decimal?.replace(/\d/g, '').at(-1) ?? (sheet.delimiter === ';' ? ',' : '.');
}

/**
 * Puts new ASCII values in one column, and leaves every other byte as it was. Nothing is decoded: in the
 * encodings that we read, no delimiter or line end is ever a part of another character.
 */
function rewriteColumn({ bytes, delimiter }: Sheet, column: number, values: ReadonlyMap<SheetRow, string>): Buffer {
  const order = byteOrderOf(bytes);
  const encoding = order ? 'utf16le' : 'latin1';
  const turned = (units: Buffer): Buffer => (order === 'utf-16be' ? Buffer.from(units).swap16() : units);
  const length = order ? bytes.length - (bytes.length % 2) : bytes.length;
  // The text between the breaks is at the even indexes, and the breaks are at the odd ones.
  const pieces = turned(bytes.subarray(0, length)).toString(encoding).split(breaksOf(delimiter));
  for (const [{ cells, breaksBefore }, value] of values) {
    const held = Math.min(column, cells.length - 1);
    const [first = 0, next = 0] = breaksBefore.slice(held, held + 2).map((breaks) => 2 * breaks);
    const old = pieces.slice(first, next - 1).join('');
    const isQuoted = value.includes(delimiter) || old.startsWith('"');
    const padding = held < column ? old + delimiter.repeat(column - held) : '';
    pieces.fill('', first, next - 1);
    pieces[first] = padding + (isQuoted ? `"${value}"` : value);
  }
  return Buffer.concat([turned(Buffer.from(pieces.join(''), encoding)), bytes.subarray(length)]);
}
