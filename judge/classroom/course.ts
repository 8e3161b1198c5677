import type { Assignment } from '../model/class.ts';
import { InputError } from '../model/fault.ts';
import type { Problem } from '../model/problem.ts';
import type { SourceKind } from '../model/settings.ts';
import { didYouMean } from '../model/suggest.ts';
import { readIntake } from './intake/intake.ts';
import type { Intake } from './intake/submission.ts';
import type { Marking } from './marks.ts';
import { type Member, membersOf } from './members.ts';
import { NO_POLICY, readPolicy } from './policy.ts';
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
  const intake = await readIntake(files.input.path, {
    ...context,
    ...{ pattern: files.pattern, entryOf: policy.entryOf, skip },
  });
  try {
    const { members, gradebook } = await joinSheets(files, intake);
    return {
      ...{ problems, members, gradebook, latePenalty: policy.latePenalty },
      decisions: policy.decisionsFor(members.map(({ id }) => id)),
      assignment: assignmentOf(files, intake, members, problems),
      warnings: [...intake.warnings, ...rosterWarnings(members)],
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

async function joinSheets(files: CourseFiles, intake: Intake): Promise<Pick<Course, 'members' | 'gradebook'>> {
  const { column, rosterId } = files;
  const submitted = intake.submissions.map(({ id }) => id);
  const gradebook =
    files.gradebook &&
    (await import('./sheets/gradebook.ts')).openGradebook(files.gradebook.path, files.gradebook.shownAs, {
      ...{ column, submitted },
      idColumn: files.roster ? undefined : rosterId,
    });
  const roster =
    files.roster &&
    (await import('./sheets/roster.ts')).readRoster(files.roster.path, files.roster.shownAs, {
      idColumn: rosterId,
      submitted,
    });
  return { gradebook, members: membersOf(intake.submissions, roster ?? gradebook?.roster) };
}

function assignmentOf(
  { input }: CourseFiles,
  { layout, files }: Intake,
  members: readonly Member[],
  problems: readonly Problem[],
): Assignment {
  const idOf = new Map(members.map(({ id, submission }) => [submission?.id, id]));
  const respelled = files.map((file) => (file.student ? { ...file, student: idOf.get(file.student) } : file));
  return { input: input.shownAs, layout, problems: problems.map(({ id }) => id), files: respelled };
}

function rosterWarnings(members: readonly Member[]): string[] {
  const handedIn = members.filter(({ submission }) => submission);
  if (handedIn.length === 0 || !handedIn.every(({ unlisted }) => unlisted)) return [];
  const example = handedIn[0]?.id;
  return [
    `No id of the download, such as ${example}, is on the roster. Name the column that has them with --roster-id.`,
  ];
}
