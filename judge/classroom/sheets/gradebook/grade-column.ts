import { InputError } from '../../../model/diagnostic.ts';
import { didYouMean } from '../../../model/suggest.ts';
import type { ClassList } from '../class-list.ts';
import { columnsNamed, columnsWhere, listHeadings, roleOf } from '../headings.ts';
import { parseNumber } from '../numbers.ts';
import { cellOf } from '../sheet.ts';

export interface GradeColumn {
  readonly column: number;
  /** The maximum grade, if the file gives one. */
  readonly maximum?: number;
  /** The column in which Moodle's worksheet says whether a grade can be changed. */
  readonly lockColumn?: number;
}

/** Matches Canvas's heading `HW1 (77)` and Blackboard's `HW1 [Total Pts: 10 Score] |77`. */
const NUMBERED = /^(.*)(?:\((\d+)\)|\[[^[\]]*\] ?\|(\d+))$/s;
/** Matches Brightspace's `HW1 Points Grade <Numeric MaxPoints:10 Weight:5>`, whose end is optional. */
const POINTS_GRADE = /^(.*) Points Grade(?: ?<[^<>]*>)?$/is;
const READ_ONLY = /(^|\s)(current|final) (score|points|grade)$|^(section|root account)$/i;

/** Finds the column that `--column` names, or else the only column that is clearly for the grade. */
export function findGradeColumn(list: ClassList, wanted: string | undefined): GradeColumn {
  const { sheet, header } = list;
  const headings = header.cells;
  const refuse = (message: string): InputError => new InputError({ file: sheet.shownAs, line: header.line, message });
  const maximumColumn = maximumColumnOf(list);
  const open = columnsWhere(headings, (_, column) => column !== maximumColumn && isWritable(list, column));
  const isWorksheet = list.isWorksheet && maximumColumn !== undefined;
  const writable = new Set(isWorksheet ? open.filter((column) => column === maximumColumn - 1) : open);
  const offered = headings.map((heading, column) => (writable.has(column) ? heading : ''));
  const unasked = isWorksheet ? [...writable] : columnsWhere(offered, (heading) => roleOf(heading) === 'grade');
  const matches = wanted === undefined ? unasked : columnsFor(wanted, offered);
  const [column] = matches;
  if (column !== undefined && matches.length === 1) {
    const lockColumn =
      columnsNamed('Grade can be changed', headings)[0] ?? (isWorksheet ? maximumColumn + 1 : undefined);
    return { column, maximum: readMaximum(list, column, maximumColumn), lockColumn };
  }
  if (writable.size === 0) throw refuse('No column can take a grade. Add the assignment, and export the file again.');
  if (wanted === undefined) throw refuse(`Say which column to fill with --column: ${listHeadings(offered)}.`);
  if (matches.length > 1) {
    throw refuse(`"${wanted}" could be any of ${listHeadings(headings, matches)}. Give --column one whole heading.`);
  }
  const hint = didYouMean(wanted, offered.filter(Boolean).map(titleOf));
  throw refuse(`No column that takes grades is called "${wanted}".${hint} There are ${listHeadings(offered)}.`);
}

function isWritable({ header, keyColumns, pointsRow }: ClassList, column: number): boolean {
  const heading = cellOf(header, column);
  const role = roleOf(heading);
  if (keyColumns.includes(column) || (role !== undefined && role !== 'grade')) return false;
  if (isBrightspace(header.cells)) return POINTS_GRADE.test(heading);
  const isComputed = pointsRow !== undefined && (READ_ONLY.test(heading) || /^\(.*\)$/.test(cellOf(pointsRow, column)));
  return !isComputed && !(READ_ONLY.test(heading) && header.cells.includes('SIS Login ID'));
}

function columnsFor(wanted: string, headings: readonly string[]): number[] {
  const whole = columnsNamed(wanted, headings);
  if (whole.length > 0) return whole;
  const numbered = columnsWhere(
    headings,
    (heading) => NUMBERED.exec(heading.normalize('NFKC'))?.slice(2).includes(wanted.trim()) ?? false,
  );
  return [...new Set([...columnsNamed(wanted, headings.map(titleOf)), ...numbered])];
}

function titleOf(heading: string): string {
  const plain = heading.normalize('NFKC');
  return (NUMBERED.exec(plain) ?? POINTS_GRADE.exec(plain))?.[1]?.trim() ?? heading;
}

/** Returns what a course site knows a column by, which stays when its maximum changes. Other headings have none. */
export function siteKeyOf(heading: string): string | undefined {
  const plain = heading.normalize('NFKC');
  const [, , canvas, blackboard] = NUMBERED.exec(plain) ?? [];
  return canvas ?? blackboard ?? POINTS_GRADE.exec(plain)?.[1];
}

export function isBrightspace(headings: readonly string[]): boolean {
  return columnsNamed('End-of-Line Indicator', headings).length > 0;
}

/** If no heading is known, a worksheet's maximum is in the last column with the same decimal number in every row. */
function maximumColumnOf({ header, students, isWorksheet }: ClassList): number | undefined {
  const [headed] = columnsWhere(header.cells, (heading) => roleOf(heading) === 'maximum');
  if (headed !== undefined || !isWorksheet) return headed;
  return columnsWhere(header.cells, (_, column) => {
    const first = cellOf(students[0]?.row, column);
    return /^[\d.,]+[.,]\d+$/.test(first) && students.every(({ row }) => cellOf(row, column) === first);
  }).at(-1);
}

function readMaximum(list: ClassList, column: number, maximumColumn: number | undefined): number | undefined {
  const { sheet, header, students, pointsRow, isWorksheet } = list;
  const heading = cellOf(header, column);
  const headed = maximumInHeading(heading);
  const places =
    maximumColumn === undefined
      ? [{ row: pointsRow ?? header, cell: headed?.cell ?? cellOf(pointsRow, column) }]
      : students.map(({ row }) => ({ row, cell: cellOf(row, maximumColumn) }));
  const stated = places.filter(({ cell }) => cell !== '');
  // A course site's column has a maximum even if the file does not give it, so an unscaled total could be wrong there.
  const isSites = isBrightspace(header.cells) || (NUMBERED.test(heading) && header.cells.includes('SIS Login ID'));
  if (stated.length === 0 && !isWorksheet && !isSites) return undefined;
  // Moodle does not group thousands. A file with semicolons may use either a comma or a point to group them.
  const usualMark = isWorksheet ? ' ' : sheet.delimiter === ';' ? undefined : ',';
  const read = (cell: string): number | undefined => parseNumber(cell, headed ? headed.groupMark : usualMark);
  const maximum = read(stated[0]?.cell ?? '') ?? 0;
  const odd =
    maximum > 0 ? stated.find(({ cell }) => read(cell) !== maximum) : (stated[0] ?? { row: header, cell: '' });
  if (!odd) return maximum;
  const found = odd.cell === '' ? 'missing' : `"${odd.cell}"`;
  const fix = /^[1-9]\d{0,2}[.,]\d{3}$/.test(odd.cell)
    ? 'Its comma or point could group thousands or start decimals. Write it without groups, and with at most two decimals.'
    : 'It must be one number above 0: give the assignment points, and export the file again.';
  throw new InputError({
    file: sheet.shownAs,
    line: odd.row.line,
    message: `The maximum of "${heading}" is ${found}. ${fix}`,
  });
}

/** Reads the maximum from Brightspace's heading, or from Blackboard's `[Total Pts: 1,000 Score] |77` in any language. */
function maximumInHeading(heading: string): { cell: string; groupMark: string | undefined } | undefined {
  const plain = heading.normalize('NFKC');
  const maxPoints = /<[^<>]*\bMax ?Points: ?([^\s<>]+)[^<>]*>$/i.exec(plain)?.[1];
  if (maxPoints !== undefined) return { cell: maxPoints, groupMark: ',' };
  const note = (/\[([^[\]]*)\] ?\|\d+$/.exec(plain) ?? /\[(Total Pts:[^[\]]*)/.exec(plain))?.[1] ?? '';
  const cell = /\d+(?:[.,'’ ]\d+)*/.exec(note)?.[0];
  if (cell === undefined) return undefined;
  // Blackboard writes no zero at the end of decimals, so 1.000 is a thousand.
  return { cell, groupMark: note.startsWith('Total Pts') ? ',' : /([.,])\d\d0$/.exec(cell)?.[1] };
}
