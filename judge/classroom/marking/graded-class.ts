import { resultsByStudent } from '../../model/class/named.ts';
import { SourceError } from '../../model/problem.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { KB } from '../../model/units.ts';
import type { HandIn } from '../../reporters/html/marking/work.ts';
import { resultOn } from '../../reporters/shared/class-outline.ts';
import { translateReport } from '../../reporters/shared/translate.ts';
import type { View } from '../../reporters/shared/view.ts';
import { type Course, memberWithId } from '../course.ts';
import type { Choice } from '../intake/submission.ts';

/** All that marking needs from one grading. The course is still open. */
export interface GradedClass {
  readonly course: Course;
  readonly report: Report;
  readonly view: View;
  resultOf(student: string, problem: string): Result | undefined;
  choicesOf(student: string, problem: string): HandIn['choices'];
}

const CHOICE_LENGTH = 32 * KB;

export function gradedClassOf(course: Course, stored: Report, view: View): GradedClass {
  const report = translateReport(stored, view);
  const resultsOf = resultsByStudent(report.results);
  return {
    course,
    report,
    view,
    resultOf: (student, problem) => resultOn(resultsOf(student), problem),
    choicesOf(student, problem) {
      const attempt = memberWithId(course, student).submission?.attempts.get(problem);
      return (attempt?.state !== 'found' && attempt?.choices?.map(readChoice)) || [];
    },
  };
}

function readChoice(choice: Choice): HandIn['choices'][number] {
  try {
    const text = choice.text();
    return { path: choice.name, text: text.slice(0, CHOICE_LENGTH), cut: text.length > CHOICE_LENGTH };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return { path: choice.name, text: '', cut: true };
  }
}
