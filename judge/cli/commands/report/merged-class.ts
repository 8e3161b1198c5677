import { join, resolve } from 'node:path';
import type { NamedFile } from '../../../classroom/course-files.ts';
import { defaultFolderName, refuseOverwriting } from '../../../classroom/out-folder.ts';
import { droppedRuleWarnings } from '../../../classroom/policy/dropped-rules.ts';
import {
  claimClassFolder,
  classFileNames,
  publishClass,
  readClassFolder,
} from '../../../classroom/publish/class-folder.ts';
import { openMergedGradebook } from '../../../classroom/sheets/join/merged-gradebook.ts';
import { storeList, warningsIn } from '../../../messages/stored.ts';
import { distinctMessages } from '../../../messages/words.ts';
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
  { report, assignment, submitted }: MergedClass,
  flags: ReportFlags,
  inputs: readonly string[],
  extrasFor: (output: Output) => Extras,
): Promise<void> {
  const { input, problems, rules = {} } = assignment;
  const root = findRootOrHere(flags);
  const folder = resolve(flags.out ?? join(root, 'reports', defaultFolderName(resolve(root, input), problems)));
  const locate = (shownAs: string | undefined): NamedFile | undefined =>
    shownAs === undefined ? undefined : { path: resolveTypedPath(shownAs, { root }), shownAs };
  const files = {
    gradebook: locate(flags.gradebook),
    roster: locate(rules.roster),
    column: flags.column,
    rosterId: flags.rosterId,
  };
  refuseOverwriting(folder, [files.gradebook, files.roster]);
  const sheets = files.gradebook && (await openMergedGradebook(files, submitted, report.students ?? []));
  const classFolder = readClassFolder(folder, shownPath(folder), assignment, submitted);
  const names = classFileNames(report.students ?? [], files.gradebook !== undefined);
  const output = await prepareOutput(flags, folder, { names, inputs });
  claimClassFolder(classFolder);
  const dropped = droppedRuleWarnings(classFolder.record.rules, rules);
  const warnings = distinctMessages([...dropped, ...warningsIn(report), ...(sheets?.warnings ?? [])]);
  const regraded = { ...classFolder, record: { ...classFolder.record, rules } };
  await publishClass(
    { ...report, ...storeList('warnings', warnings) },
    regraded,
    sheets?.gradebook,
    createClassWriter(output, extrasFor(output)),
  );
}
