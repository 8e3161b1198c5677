import type { Assignment, FileRecord } from '../model/class/class.ts';
import { InputError } from '../model/diagnostic.ts';
import type { Problem } from '../model/problem.ts';
import { compareFiles } from '../model/report/result.ts';
import type { SourceKind } from '../model/settings.ts';
import { didYouMean } from '../model/suggest.ts';
import type { LibraryAdder } from '../workspace/solutions/libraries.ts';
import type { CourseFiles } from './course-files.ts';
import { readIntake } from './intake/intake.ts';
import { siteLayoutNamed } from './intake/layouts/registry.ts';
import type { Intake } from './intake/submission.ts';
import type { ScoringOptions } from './marks.ts';
import { type ClassMember, listMembers } from './members.ts';
import { forProblem, NO_POLICY, type Policy, readPolicy } from './policy.ts';
import type { StudentPolicy } from './policy-schema.ts';
import type { Gradebook } from './sheets/gradebook.ts';
import { joinIds } from './sheets/ids.ts';

/** Everything that the teacher gave for one assignment, checked and joined by student id. */
export interface Course extends Omit<ScoringOptions, 'resultOf'> {
  readonly assignment: Assignment;
  readonly members: readonly ClassMember[];
  readonly warnings: readonly string[];
  readonly gradebook?: Gradebook;
  close(): void;
}

export async function openCourse(
  files: CourseFiles,
  context: {
    problems: readonly Problem[];
    kinds: readonly SourceKind[];
    signal: AbortSignal;
    addLibraries?: LibraryAdder;
  },
): Promise<Course> {
  const { problems } = context;
  const policy = files.policy ? readPolicy(files.policy.path, files.policy.shownAs, problems) : NO_POLICY;
  const skip = [...files.skip, ...[files.policy, files.roster, files.gradebook].flatMap((file) => file?.path ?? [])];
  // The code for CSV files is loaded only if there is a roster or a gradebook.
  const sheets = files.roster || files.gradebook ? await import('./sheets/join.ts') : undefined;
  const intake = await readIntake(files.input.path, {
    ...context,
    pattern: files.pattern,
    entryOf: policy.entryOf,
    decisionOf: policy.decisionOf,
    teamsOf: (owners) => sheets?.teamsIn(files, owners),
    skip,
  });
  try {
    const joined = sheets?.joinSheets(files, intake, policy.latePenalty > 0);
    const { members = listMembers(intake.submissions, undefined), hasWorksheet = false, warnings = [] } = joined ?? {};
    const decisions = policy.decisionsFor(members.map(({ id }) => id));
    return {
      problems,
      members,
      gradebook: joined?.gradebook,
      decisions,
      latePenalty: policy.latePenalty,
      assignment: assignmentOf(files, intake, { members, problems, decisions }),
      warnings: [...intake.warnings, ...warnings, ...missingWorksheetWarnings(intake, policy, hasWorksheet)],
      close: () => intake.close(),
    };
  } catch (error) {
    intake.close();
    throw error;
  }
}

/** Returns the course with only these members and their files. */
export function narrowed(course: Course, members: readonly ClassMember[]): Course {
  const ids = new Set<string | undefined>(members.map(({ id }) => id));
  const files = course.assignment.files.filter(({ student }) => ids.has(student));
  return { ...course, members, assignment: { ...course.assignment, files } };
}

export function memberWithId({ members }: Course, typed: string): ClassMember {
  const ids = members.map(({ id }) => id);
  const id = joinIds([typed], ids).get(typed);
  const member = members.find((one) => one.id === id);
  if (member) return member;
  throw new InputError(`No student has the id "${typed}".${didYouMean(typed, ids, ' --dry-run lists the ids.')}`);
}

function assignmentOf(
  { input }: CourseFiles,
  { layout, files }: Intake,
  { members, problems, decisions }: Pick<Course, 'members' | 'problems' | 'decisions'>,
): Assignment {
  const idOf = new Map(members.map(({ id, submission }) => [submission?.id, id]));
  const settled = new Set(members.filter((one) => isScoredByPolicy(one, decisions.get(one.id))).map(({ id }) => id));
  const respelled = files.map((file): FileRecord => {
    const student = file.student && idOf.get(file.student);
    if (!student) return file;
    const isOverridden = file.fate === 'unmatched' && settled.has(student);
    return { ...file, student, ...(isOverridden && { fate: 'ignored', reason: 'the policy sets the score' }) };
  });
  return { input: input.shownAs, layout, problems: problems.map(({ id }) => id), files: respelled.sort(compareFiles) };
}

/** True if some problem could not be judged, and the policy sets a score for every such problem. */
function isScoredByPolicy({ submission }: ClassMember, decision: StudentPolicy | undefined): boolean {
  const open = [...(submission?.attempts ?? [])].filter(([, { state }]) => state !== 'found');
  return open.length > 0 && open.every(([problem]) => forProblem(decision?.score, problem) !== undefined);
}

function missingWorksheetWarnings({ layout }: Intake, { latePenalty }: Policy, hasWorksheet: boolean): string[] {
  if (!siteLayoutNamed(layout)?.usesWorksheet || latePenalty === 0 || hasWorksheet) return [];
  return [
    "The download does not say who was late. Give the course site's grading worksheet as --gradebook or --roster.",
  ];
}
