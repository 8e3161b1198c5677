import { existsSync } from 'node:fs';
import { InputError } from '../../model/diagnostic.ts';
import type { NamedFile } from '../course-files.ts';
import { type ClassMember, createMemberFinder } from '../members.ts';
import type { ManualMarks } from '../sheets/marks-sheet.ts';

/** The part of the grades that a person gives in a sheet. */
export interface Marking {
  /** The maximum of each manual mark, by its name. */
  readonly manual: Readonly<Record<string, number>>;
  readonly file: NamedFile;
  /** The key is a student's id. It is absent while the sheet does not exist. */
  readonly given?: ReadonlyMap<string, ManualMarks>;
}

export async function readMarking(
  file: NamedFile,
  manual: Marking['manual'],
  members: readonly ClassMember[],
): Promise<Marking> {
  if (existsSync(file.path)) {
    await (await import('../sheets/sheet.ts')).preloadSheet(file);
    const { readMarksSheet } = await import('../sheets/marks-sheet.ts');
    return { manual, file, given: readMarksSheet(file, manual, createMemberFinder(members)) };
  }
  if (/\.csv$/i.test(file.path)) return { manual, file };
  const message = 'There is no such sheet of marks. Check the path, or name a .csv file, which the judge then writes.';
  throw new InputError({ file: file.shownAs, message });
}

/** Writes a blank sheet if there is none yet, and returns a warning that says so. */
export async function startMarking(marking: Marking | undefined, members: readonly ClassMember[]): Promise<string[]> {
  if (!marking || marking.given) return [];
  const { writeMarksTemplate } = await import('../sheets/marks-sheet.ts');
  if (!writeMarksTemplate(marking.file.path, members, marking.manual)) return [];
  return [`There was no ${marking.file.shownAs}, so the judge wrote a blank one. Fill it in, and grade again.`];
}
