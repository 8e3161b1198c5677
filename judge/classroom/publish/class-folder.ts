import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { prepareFolder } from '../../files/write.ts';
import { SHEETS } from '../../messages/sheets.ts';
import { storeList, warningsIn } from '../../messages/stored.ts';
import { distinctMessages } from '../../messages/words.ts';
import type { Assignment } from '../../model/class/class.ts';
import type { Report } from '../../model/report/report.ts';
import { feedbackFileName } from '../../reporters/shared/feedback-name.ts';
import { withMoves } from '../marks.ts';
import {
  type AssignmentRecord,
  earlierGrades,
  earlierRules,
  keepOutOfGit,
  readRecord,
  refuseForeignLog,
  refuseWholeClass,
  writeRecord,
} from '../out-folder.ts';
import { ASSIGNMENT_RECORD, FILLED_GRADEBOOK, GRADES, reportPathsIn } from '../report-folder.ts';
import type { Gradebook } from '../sheets/gradebook/gradebook.ts';
import { listUploadNames } from '../upload-names.ts';

const OUTDATED_GRADEBOOK = SHEETS.outdatedGradebook({ file: FILLED_GRADEBOOK });

/** The folder that a whole class's reports go to. */
export interface ClassFolder {
  readonly path: string;
  /** The assignment, with the grades that the folder held before this run. */
  readonly record: AssignmentRecord;
}

interface ClassFiles {
  readonly files: Record<string, Buffer>;
  /** The names of earlier files that must go. */
  readonly outdated: readonly string[];
}

/** Prints the report, and writes it with the extra files. It must write nothing when `keepsEarlier` is true. */
export type ClassWriter = (report: Report, files: ClassFiles, keepsEarlier: boolean) => Promise<void>;

/** The files that a class's folder gets whatever the formats. */
export function classFileNames(students: readonly { readonly id: string }[], hasGradebook = false): string[] {
  const pages = students.map(({ id }) => `feedback/${feedbackFileName(id)}`);
  return [ASSIGNMENT_RECORD, GRADES, ...(hasGradebook ? [FILLED_GRADEBOOK] : []), ...pages];
}

/** This changes nothing on the disk. It throws if the folder holds another assignment. */
export function readClassFolder(
  path: string,
  shownAs: string,
  assignment: Assignment,
  students: string[],
): ClassFolder {
  const { input } = assignment;
  const problems = [...assignment.problems];
  const grades = earlierGrades(path, shownAs, {
    input,
    problems,
    students: [...students, ...listUploadNames(assignment)],
  });
  const { filled, comments } = readRecord(path) ?? {};
  return { path, record: { input, problems, students, rules: earlierRules(path), grades, filled, comments } };
}

/** Creates the folder, and records which assignment it is for. */
export function claimClassFolder({ path, record }: ClassFolder): void {
  prepareFolder(path);
  refuseForeignLog(path);
  writeRecord(path, record);
}

/** A shard needs the class's folder too, because the stored outcomes are there. */
export function prepareShardFolder(path: string, shownAs: string, classFolder: string): void {
  refuseWholeClass(path, shownAs);
  refuseForeignLog(classFolder);
  for (const folder of [classFolder, path]) {
    prepareFolder(folder);
    keepOutOfGit(folder);
  }
}

/** Writes a whole class to its folder, whether one run graded it or many shards. */
export async function publishClass(
  judged: Report,
  { path, record }: ClassFolder,
  gradebook: Gradebook | undefined,
  write: ClassWriter,
): Promise<Report> {
  const students = withMoves(judged.students ?? [], record.grades ?? []);
  const filled = gradebook?.fill(students, { path, record });
  const grades = students.map(({ id, status, total }) => ({ id, status, total }));
  // Someone could upload or read an earlier file, so it stays only while its grades are still right.
  const haveMoved = judged.complete && record.grades !== undefined && !isDeepStrictEqual(grades, record.grades);
  const outdated = haveMoved ? reportPathsIn(path) : [];
  const added = filled?.warnings ?? (haveMoved && existsSync(join(path, FILLED_GRADEBOOK)) ? [OUTDATED_GRADEBOOK] : []);
  const warnings = distinctMessages([...warningsIn(judged), ...added]);
  const report = { ...judged, students, ...storeList('warnings', warnings) };

  // An interrupted run must not replace the grades of an earlier, complete run.
  const keepsEarlier = !judged.complete && record.grades !== undefined;
  const files: ClassFiles['files'] = filled ? { [FILLED_GRADEBOOK]: filled.bytes } : {};
  await write(report, { files, outdated }, keepsEarlier);
  if (judged.complete)
    writeRecord(path, {
      ...record,
      grades,
      filled: filled?.history ?? record.filled,
      comments: filled?.comments ?? record.comments,
    });
  return report;
}
