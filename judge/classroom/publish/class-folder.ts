import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { prepareFolder } from '../../files/write.ts';
import type { Report } from '../../model/report/report.ts';
import { withMoves } from '../marks.ts';
import {
  type AssignmentRecord,
  earlierGrades,
  FILLED_GRADEBOOK,
  keepOutOfGit,
  refuseWholeClass,
  writeRecord,
} from '../out-folder.ts';
import type { Gradebook } from '../sheets/gradebook.ts';

/** The folder that a whole class's reports go to. */
interface ClassFolder {
  readonly path: string;
  /** The assignment, with the grades that the folder held before this run. */
  readonly record: AssignmentRecord;
}

/** Prints the report, and writes it with the extra files. It must write nothing when `keepsEarlier` is true. */
export type ClassWriter = (report: Report, files: Record<string, Buffer>, keepsEarlier: boolean) => Promise<void>;

/** This changes nothing on the disk. It throws if the folder holds another assignment. */
export function readClassFolder(path: string, shownAs: string, assignment: AssignmentRecord): ClassFolder {
  return { path, record: { ...assignment, grades: earlierGrades(path, shownAs, assignment) } };
}

/** Creates the folder, and records which assignment it is for. */
export function claimClassFolder({ path, record }: ClassFolder): void {
  prepareFolder(path);
  writeRecord(path, record);
}

/** A shard needs the class's folder too, because the stored outcomes are there. */
export function prepareShardFolder(path: string, shownAs: string, classFolder: string): void {
  refuseWholeClass(path, shownAs);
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
  const filled = gradebook?.fill(students);
  const added = filled?.warnings ?? staleGradebookWarnings(path);
  const warnings = [...judged.warnings, ...added.filter((text) => !judged.warnings.includes(text))];
  const report = { ...judged, students, warnings };

  // An interrupted run must not replace the grades of an earlier, complete run.
  const keepsEarlier = !judged.complete && record.grades !== undefined;
  await write(report, filled ? { [FILLED_GRADEBOOK]: filled.bytes } : {}, keepsEarlier);
  const grades = students.map(({ id, status, total }) => ({ id, status, total }));
  if (judged.complete) writeRecord(path, { ...record, grades });
  return report;
}

function staleGradebookWarnings(folder: string): string[] {
  if (!existsSync(join(folder, FILLED_GRADEBOOK))) return [];
  return [
    `${FILLED_GRADEBOOK} is from an earlier run, and may hold other grades. Give --gradebook to fill it in again.`,
  ];
}
