import { join } from 'node:path';
import { type Course, memberWithId, narrowed, openCourse } from '../../classroom/course.ts';
import { gradeClass, solutionsOf } from '../../classroom/grade-class.ts';
import { submittedIds } from '../../classroom/members.ts';
import {
  earlierGrades,
  keepOutOfGit,
  outcomeLogIn,
  refuseWholeClass,
  writeRecord,
} from '../../classroom/out-folder.ts';
import { openOutcomeStore } from '../../classroom/outcome-store.ts';
import { gradeClassShard } from '../../classroom/shard.ts';
import { type Session, withSession } from '../../executor/session.ts';
import { prepareFolder } from '../../files/write.ts';
import type { GradeOptions } from '../../grading/grade.ts';
import { languagesOf } from '../../languages/registry.ts';
import type { Report } from '../../model/report/report.ts';
import { type ShardNumber, shardFolderName } from '../../model/report/shard.ts';
import { renderStudent } from '../../reporters/terminal/class/student.ts';
import { publishClass } from '../class-folder.ts';
import { EXIT, type ExitCode, exitCodeOf } from '../exit-codes.ts';
import { type GradeFlags, type GradeRequest, requestOf } from '../grade-flags.ts';
import { interruption } from '../interruption.ts';
import { workspaceOf } from '../locate.ts';
import { type Extras, type Output, prepareOutput, publish, shownPath, withProgress } from '../output.ts';
import { remoteOf } from '../queue.ts';

interface Job extends GradeRequest {
  readonly flags: GradeFlags;
  readonly course: Course;
  readonly session: Session;
  readonly signal: AbortSignal;
  /** What no solution may read. */
  readonly hidden: readonly string[];
}

export async function grade(flags: GradeFlags, input: string): Promise<ExitCode> {
  const signal = interruption();
  const workspace = workspaceOf(flags);
  const request = requestOf(flags, input, workspace);
  const { problems, files } = request;
  const hidden = [files.input.path, ...files.skip];
  const untrusted = !flags.dryRun && !flags.allowUnconfined;
  const remote = flags.dryRun ? undefined : remoteOf(flags);
  try {
    return await withSession(workspace, { ...flags, hidden, untrusted, remote }, async (session) => {
      const course = await openCourse(files, { problems, kinds: languagesOf(session.settings), signal });
      const job = { ...request, flags, course, session, signal, hidden: [workspace.root, ...hidden] };
      const act = isPreview(flags) ? preview : gradeAll;
      const report = await (flags.shard ? gradePart(job, flags.shard) : act(job)).finally(course.close);
      return signal.aborted ? EXIT.interrupted : exitCodeOf(report);
    });
  } catch (error) {
    if (signal.aborted && error === signal.reason) return EXIT.interrupted;
    throw error;
  }
}

/** A dry run or one student's appeal. Either leaves the class's folder as it is. */
async function preview(job: Job): Promise<Report> {
  const { flags, course, folder } = job;
  const { student, dryRun = false } = flags;
  const output = await prepareOutput({ ...flags, format: [] }, folder);
  const few = student === undefined ? course : narrowed(course, [memberWithId(course, student)]);
  const report = await withGrading(job, output, (grading) => gradeClass(few, { ...grading, allCases: true }, dryRun));
  const terminal: Extras['terminal'] = dryRun ? undefined : (style, shown) => renderStudent(shown, style);
  await publish(report, output, { terminal, spares: () => true });
  return report;
}

async function gradeAll(job: Job): Promise<Report> {
  const { flags, course, folder } = job;
  const { input, problems } = course.assignment;
  const record = { input, problems, students: submittedIds(course.members) };
  const earlier = earlierGrades(folder, shownPath(folder), record);
  const similarity = await similarityOf(job);
  const output = await prepareOutput(flags, folder);
  prepareFolder(folder);
  writeRecord(folder, { ...record, grades: earlier });

  const judged = await withGrading(job, output, (grading) => gradeClass(course, grading, false));
  const extras = { record: { ...record, grades: earlier }, gradebook: course.gradebook };
  return publishClass({ ...judged, ...similarity }, output, extras);
}

/** It writes no grades.csv, feedback or gradebook, since a part of one could be taken for the whole. */
async function gradePart(job: Job, shard: ShardNumber): Promise<Report> {
  const { flags, course, folder } = job;
  const { dryRun = false } = flags;
  const own = flags.out === undefined ? join(folder, shardFolderName(shard)) : folder;
  if (!dryRun) {
    refuseWholeClass(own, shownPath(own));
    for (const path of [folder, own]) {
      prepareFolder(path);
      keepOutOfGit(path);
    }
  }
  const output = await prepareOutput(dryRun ? { ...flags, format: [] } : flags, own);
  const findSimilar =
    flags.similarity && !dryRun ? (): ReturnType<typeof similarityOf> => similarityOf(job) : undefined;
  const report = await withGrading(job, output, (grading) =>
    gradeClassShard(course, grading, { shard, dryRun, findSimilar }),
  );
  await publish(report, output, { spares: (path) => path === join(own, 'feedback') });
  return report;
}

function isPreview({ dryRun = false, student }: GradeFlags): boolean {
  return dryRun || student !== undefined;
}

/** Shards too use the class's own stored outcomes, so that they stand however it is split next time. */
function withGrading(job: Job, { view }: Output, work: (grading: GradeOptions) => Promise<Report>): Promise<Report> {
  const { flags, session, folder, signal } = job;
  const use = { reads: flags.cache !== false, writes: !isPreview(flags), hidden: [...job.hidden, folder] };
  const outcomeStore = openOutcomeStore(outcomeLogIn(folder), session, use);
  return withProgress((onEvent) => work({ ...session, allCases: flags.allCases, outcomeStore, signal, onEvent }), view);
}

async function similarityOf({ flags, course, session, templates, signal }: Job): Promise<Pick<Report, 'similarity'>> {
  if (!flags.similarity) return {};
  const { findSimilar } = await import('../../classroom/similarity/similarity.ts');
  const kinds = languagesOf(session.settings);
  // The members of a group share one file.
  const distinct = new Map(solutionsOf(course).map((solution) => [`${solution.problem}/${solution.path}`, solution]));
  return { similarity: await findSimilar([...distinct.values()], { templates, kinds, signal }) };
}
