import { join, resolve } from 'node:path';
import { defaultFolderName, earlierRules, refuseOverwriting } from '../../../classroom/out-folder.ts';
import { droppedRuleWarnings } from '../../../classroom/policy/dropped-rules.ts';
import { claimClassFolder, publishClass, readClassFolder } from '../../../classroom/publish/class-folder.ts';
import { openGradebook } from '../../../classroom/sheets/gradebook.ts';
import type { Assignment } from '../../../model/class/class.ts';
import type { Report } from '../../../model/report/report.ts';
import { findRootOrHere, resolveTypedPath } from '../../locate.ts';
import { createClassWriter, type Extras, type Output, prepareOutput, shownPath } from '../../output.ts';
import type { ReportFlags } from './options.ts';

interface MergedClass {
  readonly report: Report;
  readonly assignment: Assignment;
  /** The ids of the students in the download. */
  readonly submitted: string[];
}

/** Writes the merged shards of a class as `judge grade` writes a whole class, and to the same folder. */
export async function publishMergedClass(
  { report, assignment: { input, problems, rules = {} }, submitted }: MergedClass,
  flags: ReportFlags,
  extrasFor: (output: Output) => Extras,
): Promise<void> {
  const root = findRootOrHere(flags);
  const folder = resolve(flags.out ?? join(root, 'reports', defaultFolderName(resolve(root, input), problems)));
  const { gradebook: shownAs, column, rosterId: idColumn } = flags;
  const file = shownAs === undefined ? undefined : { path: resolveTypedPath(shownAs, { root }), shownAs };
  refuseOverwriting(folder, [file]);
  const gradebook = file && openGradebook(file.path, file.shownAs, { column, submitted, idColumn });
  const classFolder = readClassFolder(folder, shownPath(folder), {
    input,
    problems,
    students: submitted,
    rules: earlierRules(folder),
  });
  const output = await prepareOutput(flags, folder);
  claimClassFolder(classFolder);
  const warnings = [...droppedRuleWarnings(classFolder.record.rules, rules), ...report.warnings];
  const regraded = { ...classFolder, record: { ...classFolder.record, rules } };
  await publishClass({ ...report, warnings }, regraded, gradebook, createClassWriter(output, extrasFor(output)));
}
