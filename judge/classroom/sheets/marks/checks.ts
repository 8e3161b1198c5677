import type { Message } from '../../../messages/message.ts';
import { atPlace } from '../../../messages/phrases.ts';
import { SHEETS } from '../../../messages/sheets.ts';
import { word } from '../../../messages/words.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { Owner } from '../../intake/submission.ts';
import { columnsNamed, roleOf } from '../headings.ts';
import { findMisplacedNames, type NamedRow, namesAgree } from '../names.ts';
import { cellOf, type SheetRow } from '../sheet.ts';

const MOST_NAMED = 10;
/** Whoever fills in a column with such a heading expects it to change the total. */
const ADJUSTMENTS = 'adjust, adjustment, bonus, extra credit, deduction, penalty, 가산점, 감점'.split(', ');

/** Warns of each name that is not the student's. Throws if it is a classmate's. */
export function checkMarkedNames(file: string, rows: readonly NamedRow[], students: readonly Owner[]): Message[] {
  const misplaced = findMisplacedNames(file, rows, students);
  if (misplaced.length > 0) throw new InputError(misplaced);
  return rows
    .filter(({ name, known = '' }) => namesAgree(name, known) === false)
    .slice(0, MOST_NAMED)
    .map(({ id, name, known, line }) => {
      const message = SHEETS.otherNameInClass({ id, name, other: known ?? '' });
      return atPlace(file, line, message);
    });
}

/** Names each filled column that is not `read`, since it may be the teacher's own notes. Throws if it holds points. */
export function checkUnreadColumns(
  file: string,
  { header, body }: { readonly header: SheetRow; readonly body: readonly SheetRow[] },
  read: readonly number[],
): Message[] {
  const isAboutStudent = (column: number): boolean =>
    !['grade', 'maximum', undefined].includes(roleOf(cellOf(header, column)));
  const unread = [...header.cells.keys()].filter(
    (column) => !read.includes(column) && !isAboutStudent(column) && body.some((row) => cellOf(row, column) !== ''),
  );
  const noteOn = (column: number, fix: Message): Message => {
    const heading = cellOf(header, column);
    const message = SHEETS.unreadColumn({ column: heading ? `"${heading}"` : column + 1, fix });
    return atPlace(file, header.line, message);
  };
  const adjustments = ADJUSTMENTS.flatMap((heading) => columnsNamed(heading, header.cells));
  const faults = unread
    .filter((column) => adjustments.includes(column))
    .map((column) => noteOn(column, SHEETS.useAdjust()));
  if (faults.length > 0) throw new InputError(faults.map((fault) => ({ message: word(fault) })));
  const advice = SHEETS.useManual();
  return unread.slice(0, MOST_NAMED).map((column) => noteOn(column, advice));
}
