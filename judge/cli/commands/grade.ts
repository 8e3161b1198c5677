import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Course, memberWithId, narrowed, openCourse } from '../../classroom/course.ts';
import { gradeClass, solutionsOf } from '../../classroom/grade-class.ts';
import { openLedger } from '../../classroom/ledger.ts';
import { withMoves } from '../../classroom/marks.ts';
import { earlierGrades, ledgerIn, writeRecord } from '../../classroom/out-folder.ts';
import { prepareFolder } from '../../files/write.ts';
import { type Session, withSession } from '../../grading/session.ts';
import { languagesOf } from '../../languages/registry.ts';
import type { Report } from '../../model/report.ts';
import { renderAppeal } from '../../reporters/terminal/appeal.ts';
import { EXIT, type ExitCode, exitCodeOf } from '../exit-codes.ts';
import { FILLED_GRADEBOOK, type GradeFlags, type GradeRequest, requestOf } from '../grade-flags.ts';
import { interruption } from '../interruption.ts';
import { workspaceOf } from '../locate.ts';
import { type Extras, prepareOutput, publish, shownPath, warn, withProgress } from '../output.ts';

interface Job extends GradeRequest {
  readonly flags: GradeFlags;
  readonly course: Course;
  readonly session: Session;
  readonly signal: AbortSignal;
}

export async function grade(flags: GradeFlags, input: string): Promise<ExitCode> {
  const signal = interruption();
  const workspace = workspaceOf(flags);
  const request = requestOf(flags, input, workspace);
  const { problems, files } = request;
  const hidden = [files.input.path, ...files.skip];
  const strangers = !flags.dryRun && !flags.allowUnconfined;
  try {
    return await withSession(workspace, { ...flags, hidden, strangers }, async (session) => {
      const course = await openCourse(files, { problems, kinds: languagesOf(session.settings), signal });
      const job = { ...request, flags, course, session, signal };
      const act = flags.dryRun || flags.student !== undefined ? preview : gradeAll;
      const report = await act(job).finally(course.close);
      return signal.aborted ? EXIT.interrupted : exitCodeOf(report);
    });
  } catch (error) {
    if (signal.aborted && error === signal.reason) return EXIT.interrupted;
    throw error;
  }
}

/** A dry run or one student's appeal. Either leaves the class's folder as it is. */
async function preview({ flags, course, session, folder, signal }: Job): Promise<Report> {
  const { student, dryRun = false } = flags;
  const output = await prepareOutput({ ...flags, format: [] }, folder);
  const few = student === undefined ? course : narrowed(course, [memberWithId(course, student)]);
  const precedents = openLedger(ledgerIn(folder), session.settings, { reads: flags.cache !== false, writes: false });
  const report = await withProgress(
    (onEvent) => gradeClass(few, { ...session, allCases: true, precedents, signal, onEvent }, dryRun),
    output.view,
  );
  const terminal: Extras['terminal'] = dryRun ? undefined : (style, shown) => renderAppeal(shown, style);
  await publish(report, output, { terminal, spares: () => true });
  return report;
}

async function gradeAll(job: Job): Promise<Report> {
  const { flags, course, session, folder, signal } = job;
  const { input, problems } = course.assignment;
  const record = { input, problems, students: course.members.flatMap(({ submission }) => submission?.id ?? []) };
  const earlier = earlierGrades(folder, shownPath(folder), record);
  const similarity = await similarityOf(job);
  const output = await prepareOutput(flags, folder);
  prepareFolder(folder);
  writeRecord(folder, { ...record, grades: earlier });

  const precedents = openLedger(ledgerIn(folder), session.settings, { reads: flags.cache !== false, writes: true });
  const judged = await withProgress(
    (onEvent) => gradeClass(course, { ...session, allCases: flags.allCases, precedents, signal, onEvent }, false),
    output.view,
  );
  const students = withMoves(judged.students ?? [], earlier ?? []);
  const filled = course.gradebook?.fill(students);
  const warnings = [...judged.warnings, ...(filled?.warnings ?? staleGradebook(folder))];
  const report = { ...judged, students, warnings, ...similarity };

  // Grades that were whole are not given up for a part.
  const keepsEarlier = !judged.complete && earlier !== undefined;
  await publish(report, output, { files: filled && { [FILLED_GRADEBOOK]: filled.bytes }, spares: () => keepsEarlier });
  if (keepsEarlier) warn('The files of the last whole run are as they were. Run the command again to resume.');
  const grades = students.map(({ id, status, total }) => ({ id, status, total }));
  if (judged.complete) writeRecord(folder, { ...record, grades });
  return report;
}

async function similarityOf({ flags, course, session, templates, signal }: Job): Promise<Pick<Report, 'similarity'>> {
  if (!flags.similarity) return {};
  const { findSimilar } = await import('../../classroom/similarity/similarity.ts');
  const kinds = languagesOf(session.settings);
  // The members of a group share one file.
  const distinct = new Map(solutionsOf(course).map((solution) => [`${solution.problem}/${solution.path}`, solution]));
  return { similarity: await findSimilar([...distinct.values()], { templates, kinds, signal }) };
}

function staleGradebook(folder: string): string[] {
  if (!existsSync(join(folder, FILLED_GRADEBOOK))) return [];
  return [
    `${FILLED_GRADEBOOK} is from an earlier run, and may hold other grades. Give --gradebook to fill it in again.`,
  ];
}
