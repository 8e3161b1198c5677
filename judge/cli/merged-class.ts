import { join, resolve } from 'node:path';
import { defaultFolderName, earlierGrades, refuseOverwriting, writeRecord } from '../classroom/out-folder.ts';
import { openGradebook } from '../classroom/sheets/gradebook.ts';
import { prepareFolder } from '../files/write.ts';
import type { Assignment } from '../model/class/class.ts';
import type { Report } from '../model/report/report.ts';
import { publishClass } from './class-folder.ts';
import type { OutputFlags } from './flags.ts';
import { rootOrHere, typedPath } from './locate.ts';
import { type Extras, type Output, prepareOutput, shownPath } from './output.ts';

export interface GradebookFlags extends OutputFlags {
  readonly gradebook?: string;
  readonly column?: string;
  readonly rosterId?: string;
}

interface MergedClass {
  readonly report: Report;
  readonly assignment: Assignment;
  /** The download's ids. */
  readonly submitted: string[];
}

/** Ends a sharded grading as `judge grade` ends a whole one, and in the same folder. */
export async function publishMergedClass(
  { report, assignment: { input, problems }, submitted }: MergedClass,
  flags: GradebookFlags,
  extrasFor: (output: Output) => Extras,
): Promise<void> {
  const root = rootOrHere(flags);
  const folder = resolve(flags.out ?? join(root, 'reports', defaultFolderName(resolve(root, input), problems)));
  const { gradebook: shownAs, column, rosterId: idColumn } = flags;
  const file = shownAs === undefined ? undefined : { path: typedPath(shownAs, { root }), shownAs };
  refuseOverwriting(folder, [file]);
  const gradebook = file && openGradebook(file.path, file.shownAs, { column, submitted, idColumn });
  const assignment = { input, problems, students: submitted };
  const record = { ...assignment, grades: earlierGrades(folder, shownPath(folder), assignment) };
  const output = await prepareOutput(flags, folder);
  prepareFolder(folder);
  writeRecord(folder, record);
  await publishClass(report, output, { ...extrasFor(output), record, gradebook });
}
