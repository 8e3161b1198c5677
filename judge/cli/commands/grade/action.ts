import { join } from 'node:path';
import { type Course, memberWithId, narrowed, openCourse } from '../../../classroom/course.ts';
import { type ClassGradeOptions, gradeClass, solutionsOf } from '../../../classroom/grade-class.ts';
import { findOutcomeLog, placeOutcomeLog } from '../../../classroom/hidden-data.ts';
import { submittedIds } from '../../../classroom/members.ts';
import { earlierRules, refuseOverwriting } from '../../../classroom/out-folder.ts';
import { openOutcomeStore } from '../../../classroom/outcome-store.ts';
import { droppedRuleWarnings } from '../../../classroom/policy/dropped-rules.ts';
import { startMarking } from '../../../classroom/policy/manual-marks.ts';
import {
  type ClassFolder,
  claimClassFolder,
  classFileNames,
  prepareShardFolder,
  publishClass,
  readClassFolder,
} from '../../../classroom/publish/class-folder.ts';
import { findSimilarInClass } from '../../../classroom/publish/similar-solutions.ts';
import { gradeClassShard } from '../../../classroom/shard.ts';
import { createLibraryAdder } from '../../../discovery/libraries.ts';
import { type Session, withSession } from '../../../executor/session.ts';
import { languagesOf } from '../../../languages/registry.ts';
import type { Message } from '../../../messages/message.ts';
import { storeList, warningsIn } from '../../../messages/stored.ts';
import type { Report } from '../../../model/report/report.ts';
import { type ShardNumber, shardFolderName } from '../../../model/report/shard.ts';
import { renderStudent } from '../../../reporters/terminal/class/student.ts';
import { rightSolutionsOf } from '../../../workspace/selection.ts';
import { listedFoldersInLibraries } from '../../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { EXIT, type ExitCode, exitCodeOf } from '../../exit-codes.ts';
import { remoteOf, sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openNearestWorkspace } from '../../locate.ts';
import {
  createClassWriter,
  type Extras,
  type Output,
  prepareOutput,
  publish,
  shownPath,
  withProgress,
} from '../../output.ts';
import type { GradeFlags } from './options.ts';
import { type GradeRequest, readGradeRequest } from './request.ts';

interface ClassRun extends GradeRequest {
  readonly workspace: OpenedWorkspace;
  readonly course: Course;
  readonly session: Session;
  readonly signal: AbortSignal;
  /** The files and folders that no solution may read. */
  readonly hidden: readonly string[];
}

export function grade(typed: GradeFlags, input: string): Promise<ExitCode> {
  return gradeUntil(listenForInterrupt(), typed, input);
}

export async function gradeUntil(signal: AbortSignal, typed: GradeFlags, input: string): Promise<ExitCode> {
  try {
    const report = await withClassRun(signal, typed, input, (classRun) => {
      const { flags, course } = classRun;
      const act = isPreview(flags) ? preview : gradeAll;
      return (flags.shard ? gradeOneShard(classRun, flags.shard) : act(classRun)).finally(course.close);
    });
    return signal.aborted ? EXIT.interrupted : exitCodeOf(report);
  } catch (error) {
    if (signal.aborted && error === signal.reason) return EXIT.interrupted;
    throw error;
  }
}

/** Opens the workspace, the class and what runs its programs, and gives them to `work`, which closes the course. */
export async function withClassRun<Outcome>(
  signal: AbortSignal,
  typed: GradeFlags,
  input: string,
  work: (classRun: ClassRun) => Promise<Outcome>,
): Promise<Outcome> {
  const workspace = openNearestWorkspace(typed);
  const request = readGradeRequest(typed, input, workspace);
  const { flags, problems, files } = request;
  const hidden = [files.input.path, ...files.skip];
  const untrusted = !flags.dryRun && !flags.allowUnconfined;
  const remote = flags.dryRun ? undefined : remoteOf(flags);
  return withSession(workspace, { ...sessionOptionsOf(flags), hidden, untrusted, remote }, async (session) => {
    const notLibraries = [files.input.path, ...listedFoldersInLibraries(workspace)];
    const addLibraries = createLibraryAdder(workspace.root, workspace.settings.libraries, notLibraries);
    const course = await openCourse(files, { problems, kinds: languagesOf(session.settings), signal, addLibraries });
    return work({ ...request, workspace, course, session, signal, hidden: [workspace.root, ...hidden] });
  });
}

/** Judges the class and stores the outcomes, but writes no report. */
export async function judgeOnly(classRun: ClassRun): Promise<Report> {
  const { flags, course, folder } = classRun;
  refuseOverwriting(folder, [course.marking?.file]);
  const { classFolder } = checkClassFolder(classRun);
  const output = await prepareOutput({ ...flags, format: [] }, folder);
  claimClassFolder(classFolder);
  await startMarking(course.marking, course.members);
  return withGrading(classRun, output, (grading) => gradeClass(course, grading, false));
}

/** Does a dry run, or grades one student. Neither changes the class's folder. */
async function preview(classRun: ClassRun): Promise<Report> {
  const { flags, course, folder } = classRun;
  const { student, dryRun = false } = flags;
  const doubts = dryRun ? checkClassFolder(classRun).doubts : [];
  const output = await prepareOutput({ ...flags, format: [] }, folder);
  const few = student === undefined ? course : narrowed(course, [memberWithId(course, student)]);
  const report = await withGrading(classRun, output, (grading) =>
    gradeClass(few, { ...grading, allCases: true }, dryRun),
  );
  const terminal: Extras['terminal'] = dryRun ? undefined : (style, shown) => renderStudent(shown, style);
  const dropped = droppedRuleWarnings(earlierRules(folder), course.assignment.rules);
  await publish({ ...report, ...storeList('warnings', [...dropped, ...doubts, ...warningsIn(report)]) }, output, {
    terminal,
    spares: () => true,
  });
  return report;
}

/** Throws if the folder or the gradebook's column is another assignment's. Only the grades can settle the doubts. */
function checkClassFolder({ course, folder }: ClassRun): { classFolder: ClassFolder; doubts: Message[] } {
  const classFolder = readClassFolder(folder, shownPath(folder), course.assignment, submittedIds(course.members));
  return { classFolder, doubts: course.gradebook?.checkColumn(classFolder) ?? [] };
}

async function gradeAll(classRun: ClassRun): Promise<Report> {
  const { flags, course, folder } = classRun;
  const { rules = {} } = course.assignment;
  refuseOverwriting(folder, [course.marking?.file]);
  const { classFolder } = checkClassFolder(classRun);
  const output = await prepareOutput(flags, folder, {
    names: classFileNames(course.members, course.gradebook !== undefined),
  });
  const similarity = flags.similarity ? await compareSolutions(classRun) : {};
  claimClassFolder(classFolder);
  const notices = [
    ...droppedRuleWarnings(classFolder.record.rules, rules),
    ...(await startMarking(course.marking, course.members)),
  ];
  const judged = await withGrading(classRun, output, (grading) => gradeClass(course, grading, false));
  // The record takes this run's rules only together with its grades, so an interrupted run hides no dropped rule.
  const regraded = { ...classFolder, record: { ...classFolder.record, rules } };
  return publishClass(
    { ...judged, ...similarity, ...storeList('warnings', [...notices, ...warningsIn(judged)]) },
    regraded,
    course.gradebook,
    createClassWriter(output),
  );
}

/** A shard writes no grades.csv, feedback or gradebook, because a teacher could mistake a part for the whole class. */
async function gradeOneShard(classRun: ClassRun, shard: ShardNumber): Promise<Report> {
  const { flags, course, folder } = classRun;
  const { dryRun = false } = flags;
  const own = flags.out === undefined ? join(folder, shardFolderName(shard)) : folder;
  if (!dryRun) prepareShardFolder(own, shownPath(own), folder);
  const output = await prepareOutput(dryRun ? { ...flags, format: [] } : flags, own);
  const findSimilar = flags.similarity && !dryRun ? () => compareSolutions(classRun) : undefined;
  const report = await withGrading(classRun, output, (grading) =>
    gradeClassShard(course, grading, { shard, dryRun, findSimilar }),
  );
  await publish(report, output, { spares: (path) => path === join(own, 'feedback') });
  return report;
}

function isPreview({ dryRun = false, student }: GradeFlags): boolean {
  return dryRun || student !== undefined;
}

/** A shard also uses the class's stored outcomes, so that they can be reused however the class is split next time. */
function withGrading(
  classRun: ClassRun,
  { view, root, redact }: Output,
  work: (grading: ClassGradeOptions) => Promise<Report>,
): Promise<Report> {
  const { flags, workspace, course, session, folder, signal } = classRun;
  const use = { reads: flags.cache !== false, writes: !isPreview(flags), hidden: [...classRun.hidden, folder] };
  const log = use.writes ? placeOutcomeLog({ root, folder }, redact) : findOutcomeLog({ root, folder });
  const outcomeStore = openOutcomeStore(log, session, use);
  const witnessesOf: ClassGradeOptions['witnessesOf'] = (problem) => [
    ...rightSolutionsOf(workspace, languagesOf(session.settings), problem),
    ...solutionsOf({ ...course, problems: [problem] }),
  ];
  return withProgress(
    (onEvent) => work({ ...session, allCases: flags.allCases, outcomeStore, witnessesOf, signal, onEvent }),
    view,
  );
}

function compareSolutions({ course, session, templates, signal }: ClassRun): Promise<Pick<Report, 'similarity'>> {
  return findSimilarInClass(course, { templates, kinds: languagesOf(session.settings), signal });
}
