import { contentOf } from '../../files/content.ts';
import { resultsByStudent } from '../../model/class/named.ts';
import type { Content } from '../../model/content.ts';
import type { Report } from '../../model/report/report.ts';
import { renderFeedback } from '../../reporters/html/feedback/page.ts';
import { feedbackFileName } from '../../reporters/shared/feedback-name.ts';
import type { View } from '../../reporters/shared/view.ts';

/** Gives each student's page with its path in the class's folder, one at a time to save memory. */
export function* feedbackPages(
  { students = [], results, problems, assignment }: Report,
  view: View,
): Generator<[string, Content]> {
  const resultsOf = resultsByStudent(results);
  for (const student of students) {
    const page = renderFeedback(student, resultsOf(student.id), problems, view, assignment?.title);
    yield [`feedback/${feedbackFileName(student.id)}`, contentOf(page)];
  }
}
