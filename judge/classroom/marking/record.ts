// The record behind marking: the sheet of marks, the assignment file and its policy file. Every function reads the
// files afresh. One that cannot do its job throws an error for the teacher, and has then changed nothing.
//
//   rereadCourse(course)                        the course with today's marks, notes, rubric and decisions
//   cellIn(course, id, column)                  a cell's text: send it to the page, and get it back as `seen`
//   saveCell(course, { student, column, seen, value })   gives { saved, value, course }; `saved: false` is a conflict
//   writeNote(note, rubric, member)             one line for the cell `notes`; `student.notes[i]` is the cell's line i
//   addRubricItem(course, name, item)           gives the course as it is afterwards
//   saveDecision(course, id, { late } | { problem, entry })   the same; after an `entry`, open and grade the course again
//   studentNow(course, id, results)             the student as the next `grade` will score them
//
// `course.marking` has `manual`, `rubric` and `file`. It is absent if the assignment has no `manual` and no `marks`.
import * as z from 'zod';
import { MessageError } from '../../messages/error.ts';
import { SAVING } from '../../messages/saving.ts';
import type { Student } from '../../model/class/class.ts';
import type { Result } from '../../model/report/report.ts';
import { readYamlFile } from '../../workspace/yaml/file.ts';
import { type Course, memberWithId } from '../course.ts';
import type { NamedFile, PolicyFile } from '../course-files.ts';
import { scoreStudent } from '../marks.ts';
import { createMemberFinder } from '../members.ts';
import { type Marking, readMarking, startMarking } from '../policy/manual-marks.ts';
import { createPolicy, readPolicyFile } from '../policy/policy.ts';
import { foldName, ITEM_NAME } from '../policy/rubric.ts';
import { policySchema, type RubricItem } from '../policy/schema.ts';
import { type CellChange, type Column, changeCell, textOfCell } from './sheet-cell.ts';
import { setYamlKey } from './yaml-key.ts';

export { writeNote } from '../sheets/marks/notes.ts';
export type { CellChange, Column };

export async function rereadCourse(course: Course): Promise<Course> {
  const { files, members, problems, weights, marking: old } = course;
  const policy = createPolicy(readPolicyFiles(course), problems, weights);
  const { latePenalty, due, manual, rubric } = policy;
  const blank = old && { file: policy.marks ?? old.file, assignment: old.assignment, manual, rubric };
  const marking = blank && (await readMarking(blank, members, files.place));
  return { ...course, latePenalty, due, marking, decisions: policy.resolveDecisions(createMemberFinder(members)) };
}

/** A mark is given with a decimal point, and a blank cell as ''. */
export function cellIn({ marking }: Course, student: string, column: Column): string {
  return textOfCell(marking?.given?.get(student), column);
}

/** `value` is what the cell holds afterwards, which after a conflict is the other writer's text. */
export async function saveCell(
  course: Course,
  change: CellChange,
): Promise<{ saved: boolean; value: string; course: Course }> {
  const now = await rereadCourse(course);
  const marking = markingOf(now);
  await startMarking(marking, now.members);
  const { saved, given } = changeCell(marking, now.members, {
    ...change,
    student: memberWithId(now, change.student).id,
  });
  const after = { ...now, marking: { ...marking, given } };
  return { saved, value: cellIn(after, change.student, change.column), course: after };
}

export async function addRubricItem(course: Course, name: string, item: RubricItem): Promise<Course> {
  const { manual, rubric } = markingOf(await rereadCourse(course));
  const text = item.text.replace(/\s+/g, ' ').trim();
  const fault = [
    !ITEM_NAME.test(name) && SAVING.itemName(),
    Object.keys(rubric).some((one) => foldName(one) === foldName(name)) && SAVING.itemTaken({ name }),
    !Object.hasOwn(manual, item.mark) && SAVING.itemMark({ mark: item.mark }),
    !(Math.abs(item.points) <= 1e9) && SAVING.itemPoints(),
    text === '' && SAVING.itemText(),
  ].find(Boolean);
  if (fault) throw new MessageError(fault);
  const files = readPolicyFiles(course);
  const file = files.findLast(({ yaml }) => yaml.has(['rubric'])) ?? files[0];
  return setKey(course, file, ['rubric', name], { mark: item.mark, points: item.points, text });
}

/** Writes to the last file that has a line for the student, under the id that it uses there. */
export async function saveDecision(
  course: Course,
  student: string,
  decision: { readonly late: number } | { readonly problem: string; readonly entry: string },
): Promise<Course> {
  const { id } = memberWithId(await rereadCourse(course), student);
  if ('late' in decision && !/^\d{1,4}$/.test(String(decision.late))) {
    throw new MessageError(SAVING.days());
  }
  const find = createMemberFinder(course.members);
  const keyIn = (file?: PolicyFile): string | undefined =>
    file?.yaml.keysAt(['students']).find((key) => find(key)?.id === id);
  const files = readPolicyFiles(course);
  const file = files.findLast(keyIn) ?? files.at(-1);
  const at = ['students', keyIn(file) ?? id];
  if ('late' in decision) return setKey(course, file, [...at, 'late'], decision.late);
  return setKey(course, file, [...at, 'entry', decision.problem], decision.entry);
}

/** `results` may be the whole class's. */
export function studentNow(course: Course, id: string, results: readonly Result[]): Student {
  const resultOf = (student: string, problem: string): Result | undefined =>
    results.find((one) => one.student === student && one.problem === problem);
  return scoreStudent(course.members.find((one) => one.id === id) ?? memberWithId(course, id), { ...course, resultOf });
}

function readPolicyFiles({ files: { assignment, policy } }: Course): PolicyFile[] {
  // The assignment file's other keys were checked when the course was opened.
  const schema = z.object(policySchema.shape);
  return [
    assignment && { ...assignment, yaml: readYamlFile(assignment.path, assignment.shownAs, schema) },
    policy && readPolicyFile(policy),
  ].filter((file) => !!file);
}

function markingOf({ marking }: Course): Marking {
  if (marking) return marking;
  throw new MessageError(SAVING.noSheet());
}

/** The change is taken back if the course cannot be read with it. */
async function setKey(course: Course, file: NamedFile | undefined, path: string[], value: unknown): Promise<Course> {
  if (!file) throw new MessageError(SAVING.noAssignment());
  const undo = setYamlKey(file, path, value);
  try {
    return await rereadCourse(course);
  } catch (error) {
    undo();
    throw error;
  }
}
