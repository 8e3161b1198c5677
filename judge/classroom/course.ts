import { FILE_REASONS } from '../messages/files.ts';
import type { Message } from '../messages/message.ts';
import { store } from '../messages/stored.ts';
import type { Assignment, FileRecord, Rules } from '../model/class/class.ts';
import { InputError } from '../model/diagnostic.ts';
import { compareFiles } from '../model/report/result.ts';
import { didYouMean } from '../model/suggest.ts';
import type { CourseFiles } from './course-files.ts';
import type { Intake } from './intake/submission.ts';
import { type CourseContext, joinClass } from './join-class.ts';
import type { ScoringOptions } from './marks.ts';
import { type ClassMember, createMemberFinder } from './members.ts';
import { readMarking } from './policy/manual-marks.ts';
import { createPolicy, forProblem, type Policy, readPolicyFile } from './policy/policy.ts';
import type { StudentPolicy } from './policy/schema.ts';
import type { Gradebook } from './sheets/gradebook/gradebook.ts';

/** Everything that the teacher gave for one assignment, checked and joined by student id. */
export interface Course extends Omit<ScoringOptions, 'resultOf'> {
  readonly assignment: Assignment;
  readonly files: CourseFiles;
  readonly members: readonly ClassMember[];
  readonly warnings: readonly Message[];
  readonly gradebook?: Gradebook;
  close(): void;
}

export async function openCourse(given: CourseFiles, context: CourseContext): Promise<Course> {
  const { problems } = context;
  const weights = given.assignment?.weights;
  const policyFiles = [given.assignment, given.policy && readPolicyFile(given.policy)].filter((file) => !!file);
  const policy = createPolicy(policyFiles, problems, weights);
  const { latePenalty, due, manual, rubric } = policy;
  const marksFile = policy.marks ?? (Object.keys(manual).length > 0 ? given.defaultMarks : undefined);
  const teachersFiles = [...policyFiles, given.roster, given.gradebook, marksFile];
  const files = { ...given, skip: [...given.skip, ...teachersFiles.flatMap((file) => file?.path ?? [])] };
  const { intake, ...joined } = await joinClass(files, policy, context);
  try {
    const assignment = assignmentOf(files, intake, { ...joined, problems });
    const marking =
      marksFile && (await readMarking({ file: marksFile, manual, rubric, assignment }, joined.members, files.place));
    const rules = listRules(files, policy, marking?.given && marking.file.shownAs);
    return {
      ...joined,
      warnings: [...joined.warnings, ...(marking?.warnings ?? [])],
      files,
      problems,
      weights,
      latePenalty,
      due,
      marking,
      assignment: { ...assignment, ...(Object.keys(rules).length > 0 && { rules }) },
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
  const member = createMemberFinder(members)(typed);
  if (member) return member;
  const ids = members.flatMap(({ aliases }) => aliases);
  throw new InputError(`No student has the id "${typed}".${didYouMean(typed, ids, ' --dry-run lists the ids.')}`);
}

function assignmentOf(
  { input, assignment }: CourseFiles,
  { layout, files }: Intake,
  { members, problems, decisions }: Pick<Course, 'members' | 'problems' | 'decisions'>,
): Assignment {
  const idOf = new Map(members.map(({ id, submission }) => [submission?.id, id]));
  const settled = new Set(members.filter((one) => isScoredByPolicy(one, decisions.get(one.id))).map(({ id }) => id));
  const respelled = files.map((file): FileRecord => {
    const student = file.student && idOf.get(file.student);
    if (!student) return file;
    const isOverridden = file.fate === 'unmatched' && settled.has(student);
    return {
      ...file,
      student,
      ...(isOverridden && { fate: 'ignored', ...store('reason', FILE_REASONS.scoredByPolicy()) }),
    };
  });
  return {
    ...(assignment?.title && { title: assignment.title }),
    input: input.shownAs,
    layout,
    problems: problems.map(({ id }) => id),
    files: respelled.sort(compareFiles),
  };
}

/** True if some problem could not be judged, and the policy sets a score for every such problem. */
function isScoredByPolicy({ submission }: ClassMember, decision: StudentPolicy | undefined): boolean {
  const open = [...(submission?.attempts ?? [])].filter(([, { state }]) => state !== 'found');
  return open.length > 0 && open.every(([problem]) => forProblem(decision?.score, problem) !== undefined);
}

function listRules(
  { assignment, policy, roster, teams }: CourseFiles,
  { sources }: Policy,
  marks: string | undefined,
): Rules {
  // A forgotten rubric is an error at each note that names one of its items.
  const { marks: _named, rubric: _rubric, ...rules } = sources;
  return {
    ...rules,
    ...(marks && { marks }),
    // The roster may decide which row of the gradebook a grade goes to.
    ...(roster && { roster: roster.shownAs }),
    ...(assignment && assignment.weights.size > 0 && { problems: assignment.shownAs }),
    ...(assignment && teams && { teams: assignment.shownAs }),
    // A policy beside an assignment file may set only keys that the file has too, so it is listed by itself.
    ...(assignment && policy && { policy: policy.shownAs }),
  };
}
