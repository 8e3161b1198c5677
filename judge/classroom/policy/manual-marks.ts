import { existsSync, statSync } from 'node:fs';
import { MARKS } from '../../messages/class.ts';
import type { Message } from '../../messages/message.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { NamedFile, OutputPlace } from '../course-files.ts';
import type { AssignmentName } from '../identity.ts';
import type { ClassMember } from '../members.ts';
import type { ManualMarks } from '../sheets/marks/marks-sheet.ts';
import type { Rubric } from './schema.ts';

/** The part of the grades that a person gives in a sheet. */
export interface Marking {
  /** The maximum of each manual mark, by its name. */
  readonly manual: Readonly<Record<string, number>>;
  readonly rubric: Rubric;
  readonly file: NamedFile;
  readonly assignment: AssignmentName;
  /** The key is a student's id. It is absent while the sheet does not exist. */
  readonly given?: ReadonlyMap<string, ManualMarks>;
  readonly warnings?: readonly Message[];
}

export async function readMarking(
  blank: Marking,
  members: readonly ClassMember[],
  place: OutputPlace,
): Promise<Marking> {
  const { file, manual, rubric, assignment } = blank;
  if (isWritten(file)) {
    await (await import('../sheets/sheet.ts')).preloadSheet(file);
    const { readMarksSheet } = await import('../sheets/marks/marks-sheet.ts');
    const { refuseOtherStamp, refuseUsedSheet } = await import('./marks-owner.ts');
    const sheet = readMarksSheet(file, manual, members, rubric, (stamp) => refuseOtherStamp(file, stamp, assignment));
    if (!sheet.isStamped) refuseUsedSheet(file, sheet.given, assignment, place);
    return { ...blank, given: sheet.given, warnings: sheet.warnings };
  }
  if (/\.csv$/i.test(file.path)) return blank;
  const message = 'There is no such sheet of marks. Check the path, or name a .csv file, which the judge then writes.';
  throw new InputError({ file: file.shownAs, message });
}

/** Writes a blank sheet if there is none yet, and returns a warning that says so. */
export async function startMarking(marking: Marking | undefined, members: readonly ClassMember[]): Promise<Message[]> {
  if (!marking || isWritten(marking.file)) return [];
  const { writeMarksTemplate } = await import('../sheets/marks/template.ts');
  writeMarksTemplate(
    marking.file.path,
    members,
    marking.manual,
    marking.assignment,
    Object.keys(marking.rubric).length > 0,
  );
  return [MARKS.blankSheet({ file: marking.file.shownAs })];
}

/** A file of no bytes holds no marks, so it may be replaced. */
function isWritten({ path }: NamedFile): boolean {
  return existsSync(path) && statSync(path).size > 0;
}
