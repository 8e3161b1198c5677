import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomically } from '../../../files/write.ts';
import { InputError, messageOf } from '../../../model/diagnostic.ts';
import { excelCsv, safeCell } from '../../../reporters/shared/spreadsheet.ts';
import type { AssignmentName } from '../../identity.ts';
import { columnsNamed } from '../headings.ts';
import { exactCell } from './cells.ts';
import { COMMENT_HEADINGS, type Maximums, NOTES_HEADINGS } from './marks-table.ts';
import { writeStamp } from './stamp.ts';

/** Writes a sheet with blank marks for a person to fill in. */
export function writeMarksTemplate(
  path: string,
  members: readonly { readonly id: string; readonly name: string }[],
  manual: Maximums,
  assignment: AssignmentName,
  hasRubric = false,
): void {
  const names = Object.keys(manual);
  const unused = (...headings: string[]): string => headings.find((one) => !columnsNamed(one, names).length) ?? '';
  const header = [
    unused('id', 'student id'),
    unused('name', 'full name'),
    ...names,
    unused(...COMMENT_HEADINGS),
    ...(hasRubric ? [unused(...NOTES_HEADINGS)] : []),
  ];
  const blanks = header.slice(2).map(() => '');
  const rows = members.map(({ id, name }) => [exactCell(id), safeCell(name), ...blanks]);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, excelCsv([[...header.map(exactCell), writeStamp(assignment)], ...rows]));
  } catch (error) {
    throw new InputError({ file: path, message: `The sheet for marks cannot be written: ${messageOf(error)}` });
  }
}
