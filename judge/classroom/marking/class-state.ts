import { basename } from 'node:path';
import type { ClassState, Row } from '../../reporters/html/marking/protocol.ts';
import { describeMistakes } from '../../reporters/shared/class-mistakes.ts';
import { totalLineLabel, totalLinePoints, totalLinesOf } from '../../reporters/shared/total-lines.ts';
import type { Course } from '../course.ts';
import { scoreStudent } from '../marks.ts';
import type { ClassMember } from '../members.ts';
import { penaltyFor } from '../policy/lateness.ts';
import type { GradedClass } from './graded-class.ts';
import { cellIn } from './record.ts';

/** `course` has today's marks and decisions. */
export function classStateOf(graded: GradedClass, course: Course): Omit<ClassState, 'grading'> {
  const { assignment, marking, members } = course;
  return {
    title: assignment.title ?? basename(assignment.input),
    sheet: marking?.file.shownAs,
    rubric: Object.entries(marking?.rubric ?? {}).map(([name, item]) => ({ name, ...item })),
    mistakes: describeMistakes(graded.report, String, graded.view).map(({ problem, students, sentence }) => ({
      problem,
      students,
      label: sentence.join(''),
    })),
    rows: members.map((member) => rowOf(member, course, graded)),
  };
}

function rowOf(member: ClassMember, course: Course, { resultOf, view }: GradedClass): Row {
  const student = scoreStudent(member, { ...course, resultOf });
  const { id, otherIds, name, status, total, maxTotal, manual, notes = [] } = student;
  // A blank mark leaves no total, but the lines that do not depend on the marks are known already.
  const known = status === 'unmarked' ? scoreStudent(member, { ...course, marking: undefined, resultOf }) : student;
  return {
    id,
    otherIds,
    name,
    status,
    total,
    maxTotal,
    manual,
    marks: Object.fromEntries(manual?.map(({ name: mark }) => [mark, cellIn(course, id, { mark })]) ?? []),
    comment: cellIn(course, id, 'comment'),
    notes,
    lines: totalLinesOf(known).map((line) => [totalLineLabel(line, student, view), totalLinePoints(line)]),
    needsDays: status === 'ambiguous' && penaltyFor(student, course.latePenalty) === undefined,
  };
}
