import type { Student } from '../../model/class/class.ts';
import { formatDiagnostic } from '../../model/diagnostic.ts';
import { roundScore } from '../../model/score.ts';
import { type ClassList, readClassList } from './class-list.ts';
import { type GradeColumn, gradeColumnOf } from './grade-column.ts';
import type { IdOptions } from './id-column.ts';
import { joinIds } from './ids.ts';
import { numberIn } from './numbers.ts';
import { rewriteColumn } from './rewrite.ts';
import { cellOf, type Row } from './sheet.ts';

export interface Gradebook {
  readonly list: ClassList;
  /** The teacher's file with these grades in it, and every other byte as it was. */
  fill(students: readonly Student[]): FilledGradebook;
}

interface FilledGradebook {
  readonly bytes: Buffer;
  readonly warnings: string[];
}

/** Makes every check now, so that filling it in cannot fail once the class is judged. */
export function openGradebook(
  path: string,
  shownAs: string,
  options: IdOptions & { readonly column?: string },
): Gradebook {
  const list = readClassList(path, shownAs, options);
  const target = gradeColumnOf(list, options.column);
  return {
    list,
    fill: (students) => fill(list, target, students),
  };
}

function fill(list: ClassList, { column, maximum }: GradeColumn, students: readonly Student[]): FilledGradebook {
  const warnings = list.idless.map(formatDiagnostic);
  const warn = (message: string, row?: Row): void => {
    warnings.push(formatDiagnostic({ file: list.sheet.shownAs, line: row?.line, message }));
  };
  if (maximum === undefined) warn(`"${cellOf(list.header, column)}" has no maximum, so its grades are not scaled.`);
  const rows = new Map(list.students.map(({ id, row }) => [id, row]));
  const joined = joinIds(
    students.map(({ id }) => id),
    [...rows.keys()],
  );
  const mark = decimalMarkOf(list, column);
  const values = new Map<Row, string>();
  for (const { id, name, status, total, maxTotal } of students) {
    if (status !== 'graded' || total === null) continue;
    const who = name === '' ? id : `${id} (${name})`;
    const row = rows.get(joined.get(id) ?? '');
    if (!row) warn(`${who} has no row, so their grade, ${total} of ${maxTotal}, is not in the file.`);
    else if (maxTotal === 0) warn(`${who} keeps their cell, as the problems are worth no points.`, row);
    else {
      const grade = maximum === undefined ? roundScore(total) : roundScore((total * maximum) / maxTotal);
      const old = cellOf(row, column);
      if (/\p{L}/u.test(old) && numberIn(old, ',') === undefined)
        warn(`${who} had "${old}", which ${grade} replaces.`, row);
      if (grade > (maximum ?? grade))
        warn(`${who} gets ${grade} of ${maximum}. Moodle drops a grade above the maximum.`, row);
      values.set(row, grade.toFixed(2).replace('.', mark));
    }
  }
  return { bytes: rewriteColumn(list.sheet, column, values), warnings };
}

/** That of the grades nearest to ours. A file without decimals has semicolons where the mark is a comma. */
function decimalMarkOf({ sheet, body, pointsRow, keyColumns }: ClassList, column: number): string {
  const near = [pointsRow, ...body].flatMap((row) => [cellOf(row, column), cellOf(row, column + 1)]);
  const far = body.flatMap(({ cells }) => cells.filter((_, index) => !keyColumns.includes(index)));
  const decimal = [...near, ...far].find((cell) => /^\d{1,4}([.,]\d{3})?[.,](\d{1,2}|\d{4,})$/.test(cell));
  return decimal?.replace(/\d/g, '').at(-1) ?? (sheet.delimiter === ';' ? ',' : '.');
}
