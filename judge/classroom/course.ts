import { type Assignment, compareFiles, type FileRecord } from '../model/class/class.ts';
import { InputError } from '../model/diagnostic.ts';
import type { Problem } from '../model/problem.ts';
import type { SourceKind } from '../model/settings.ts';
import { didYouMean } from '../model/suggest.ts';
import { readIntake } from './intake/intake.ts';
import type { Intake } from './intake/submission.ts';
import type { Marking } from './marks.ts';
import { type Member, membersOf } from './members.ts';
import { forProblem, NO_POLICY, type Policy, readPolicy } from './policy.ts';
import type { StudentPolicy } from './policy-schema.ts';
import type { Gradebook } from './sheets/gradebook.ts';
import { joinIds } from './sheets/ids.ts';

export interface NamedFile {
  /** Absolute. */
  readonly path: string;
  readonly shownAs: string;
}

export interface CourseFiles {
  readonly input: NamedFile;
  readonly pattern?: string;
  readonly policy?: NamedFile;
  readonly roster?: NamedFile;
  readonly rosterId?: string;
  readonly gradebook?: NamedFile;
  readonly column?: string;
  /** Further paths that may lie in the input folder, and are no student's. */
  readonly skip: readonly string[];
}

/** All that the teacher has given us for one assignment, checked and joined. */
export interface Course extends Omit<Marking, 'resultOf'> {
  readonly assignment: Assignment;
  readonly members: readonly Member[];
  readonly warnings: readonly string[];
  readonly gradebook?: Gradebook;
  close(): void;
}

export async function openCourse(
  files: CourseFiles,
  context: { problems: readonly Problem[]; kinds: readonly SourceKind[]; signal: AbortSignal },
): Promise<Course> {
  const { problems } = context;
  const policy = files.policy ? readPolicy(files.policy.path, files.policy.shownAs, problems) : NO_POLICY;
  const skip = [...files.skip, ...[files.policy, files.roster, files.gradebook].flatMap((file) => file?.path ?? [])];
  // The code for CSV files is loaded only where there is one.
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
    const { members = membersOf(intake.submissions, undefined), hasWorksheet = false, warnings = [] } = joined ?? {};
    const decisions = policy.decisionsFor(members.map(({ id }) => id));
    return {
      problems,
      members,
      gradebook: joined?.gradebook,
      decisions,
      latePenalty: policy.latePenalty,
      assignment: assignmentOf(files, intake, { members, problems, decisions }),
      warnings: [...intake.warnings, ...warnings, ...unmarkedWarnings(intake, policy, hasWorksheet)],
      close: () => intake.close(),
    };
  } catch (error) {
    intake.close();
    throw error;
  }
}

/** The course as if only these of its members were in it. */
export function narrowed(course: Course, members: readonly Member[]): Course {
  const ids = new Set<string | undefined>(members.map(({ id }) => id));
  const files = course.assignment.files.filter(({ student }) => ids.has(student));
  return { ...course, members, assignment: { ...course.assignment, files } };
}

export function memberWithId({ members }: Course, typed: string): Member {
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
  const settled = new Set(members.filter((one) => isSettled(one, decisions.get(one.id))).map(({ id }) => id));
  const respelled = files.map((file): FileRecord => {
    const student = file.student && idOf.get(file.student);
    if (!student) return file;
    const isMoot = file.fate === 'unmatched' && settled.has(student);
    return { ...file, student, ...(isMoot && { fate: 'ignored', reason: 'the policy sets the score' }) };
  });
  return { input: input.shownAs, layout, problems: problems.map(({ id }) => id), files: respelled.sort(compareFiles) };
}

/** Whether the policy scores every problem that could not be judged. */
function isSettled({ submission }: Member, decision: StudentPolicy | undefined): boolean {
  const open = [...(submission?.attempts ?? [])].filter(([, { state }]) => state !== 'found');
  return open.length > 0 && open.every(([problem]) => forProblem(decision?.score, problem) !== undefined);
}

function unmarkedWarnings({ layout }: Intake, { latePenalty }: Policy, hasWorksheet: boolean): string[] {
  if (layout !== 'moodle' || latePenalty === 0 || hasWorksheet) return [];
  return ["Moodle's download does not say who was late. Give its grading worksheet as --gradebook or --roster."];
}
