import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withMoves } from '../classroom/marks.ts';
import { type AssignmentRecord, FILLED_GRADEBOOK, writeRecord } from '../classroom/out-folder.ts';
import type { Gradebook } from '../classroom/sheets/gradebook.ts';
import type { Report } from '../model/report/report.ts';
import { type Extras, type Output, publish, warn } from './output.ts';

interface ClassExtras extends Extras {
  /** With the grades that the folder held before. */
  readonly record: AssignmentRecord;
  readonly gradebook?: Gradebook;
}

/** Writes a whole class to its folder, whether one run graded it or many shards. */
export async function publishClass(judged: Report, output: Output, extras: ClassExtras): Promise<Report> {
  const { record, gradebook } = extras;
  const students = withMoves(judged.students ?? [], record.grades ?? []);
  const filled = gradebook?.fill(students);
  const added = filled?.warnings ?? staleGradebook(output.folder);
  const warnings = [...judged.warnings, ...added.filter((text) => !judged.warnings.includes(text))];
  const report = { ...judged, students, warnings };

  // Grades that were whole are not given up for a part.
  const keepsEarlier = !judged.complete && record.grades !== undefined;
  await publish(report, output, {
    ...extras,
    files: { ...extras.files, ...(filled && { [FILLED_GRADEBOOK]: filled.bytes }) },
    spares: (path) => keepsEarlier || (extras.spares?.(path) ?? false),
  });
  if (keepsEarlier) warn('The files of the last whole run are as they were. Run the command again to resume.');
  const grades = students.map(({ id, status, total }) => ({ id, status, total }));
  if (judged.complete) writeRecord(output.folder, { ...record, grades });
  return report;
}

function staleGradebook(folder: string): string[] {
  if (!existsSync(join(folder, FILLED_GRADEBOOK))) return [];
  return [
    `${FILLED_GRADEBOOK} is from an earlier run, and may hold other grades. Give --gradebook to fill it in again.`,
  ];
}
