import { atPlace } from '../../../messages/phrases.ts';
import { SHEETS } from '../../../messages/sheets.ts';
import type { Student } from '../../../model/class/class.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { NamedFile } from '../../course-files.ts';
import type { Gradebook } from '../gradebook/gradebook.ts';
import { joinIds } from '../ids.ts';
import { namesAgree } from '../names.ts';
import { preloadSheet } from '../sheet.ts';
import { openSheets, type SheetFiles, type Sheets } from './open.ts';

const MOST_NAMED = 10;

/**
 * Opens the gradebook for a class's merged shards. The roster that the shards used may link their ids to other rows,
 * so it is read again. Where it cannot be read, only the names can show that a row is another student's.
 */
export async function openMergedGradebook(
  files: SheetFiles,
  submitted: readonly string[],
  students: readonly Student[],
): Promise<Sheets> {
  const { roster } = files;
  try {
    if (roster) await preloadSheet(roster);
    return openSheets(files, submitted);
  } catch (error) {
    if (!roster || !(error instanceof InputError)) throw error;
    const { gradebook } = openSheets({ ...files, roster: undefined }, submitted);
    if (gradebook) refuseOtherNames(gradebook, students, roster, error);
    const message = SHEETS.rosterNotMerged({ cause: error.faults[0]?.message ?? '' });
    return { gradebook, warnings: [atPlace(roster.shownAs, undefined, message)] };
  }
}

function refuseOtherNames(
  { list }: Gradebook,
  students: readonly Student[],
  roster: NamedFile,
  cause: InputError,
): void {
  const rows = new Map(list.students.map((student) => [student.id, student]));
  const rowIds = joinIds(
    students.map(({ id }) => id),
    [...rows.keys()],
  );
  const faults = students.flatMap(({ id, name }) => {
    const theirs = rows.get(rowIds.get(id) ?? '');
    if (!theirs || namesAgree(name, theirs.name) !== false) return [];
    const message = `The id ${id} is "${theirs.name}" here, but "${name}" in the shards. The merge needs their roster, ${roster.shownAs}, to find the right row.`;
    return { file: list.sheet.shownAs, line: theirs.row.line, message };
  });
  if (faults.length > 0) throw new InputError([...faults.slice(0, MOST_NAMED), ...cause.faults]);
}
