import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { isSameFile } from '../../files/paths.ts';
import { readOptional } from '../../files/text.ts';
import { assignmentSchema, type Student, studentSchema } from '../../model/class/class.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { NamedFile, OutputPlace } from '../course-files.ts';
import { type AssignmentName, gradedFoldersIn, identityOf, isSameAssignment } from '../identity.ts';
import type { ManualMarks } from '../sheets/marks/marks-sheet.ts';
import type { Stamp } from '../sheets/marks/stamp.ts';
import { markWithNotes } from './rubric.ts';

const reportSchema = z.object({ assignment: assignmentSchema, students: z.array(studentSchema) });
const FIX = 'Name a new sheet under `marks`, and the judge writes it.';

export function refuseOtherStamp(file: NamedFile, stamp: Stamp, assignment: AssignmentName): void {
  if (isSameAssignment(stamp.identity, identityOf(assignment))) return;
  const otherwise = 'If the marks are for this assignment after all, delete that heading.';
  const message = `The heading "for ${stamp.label}" says that this sheet is another assignment's. ${FIX} ${otherwise}`;
  throw new InputError({ file: file.shownAs, message });
}

/** A sheet without a stamp is another assignment's if that one was graded with this file and these marks. */
export function refuseUsedSheet(
  file: NamedFile,
  given: ReadonlyMap<string, ManualMarks>,
  assignment: AssignmentName,
  { root, folder }: OutputPlace,
): void {
  // A record has the sheet's path as it was shown, which depends on the folder in which the command ran.
  const users = gradedFoldersIn(dirname(folder), join(root, 'reports'), root).filter(({ record: { rules } }) =>
    ['.', root, dirname(file.path)].some((base) => rules?.marks && isSameFile(resolve(base, rules.marks), file.path)),
  );
  if (users.some(({ path }) => path === folder)) return;
  for (const { path, record } of users) {
    const report = readReport(path);
    const other = report?.assignment ?? { ...record, title: assignment.title };
    if (isSameAssignment(identityOf(other), identityOf(assignment))) continue;
    if (report && !holdsMarksOf(report.students, given)) continue;
    const name = report?.assignment.title ?? `the assignment with ${record.problems.join(', ')}`;
    const otherwise = 'If the marks are for this assignment too, copy the sheet to that name.';
    throw new InputError({ file: file.shownAs, message: `These are the marks of ${name}. ${FIX} ${otherwise}` });
  }
}

/** True if most of what the students were given then is still in the sheet, or if they were given nothing yet. */
function holdsMarksOf(students: readonly Student[], given: ReadonlyMap<string, ManualMarks>): boolean {
  const kept = students.flatMap(({ id, manual = [], notes = [], comment }) => {
    const now = given.get(id);
    const marks = manual.filter(({ score }) => score !== null);
    const sameMarks = marks.every(
      ({ name, score, maxScore }) => markWithNotes(now?.marks[name], name, maxScore, notes) === score,
    );
    return marks.length > 0 || comment ? sameMarks && (comment ?? '').includes(now?.comment?.trim() ?? '') : [];
  });
  return kept.filter(Boolean).length * 2 >= kept.length;
}

function readReport(folder: string): z.infer<typeof reportSchema> | undefined {
  try {
    return reportSchema.parse(JSON.parse(readOptional(join(folder, 'report.json')) ?? ''));
  } catch {
    return undefined;
  }
}
