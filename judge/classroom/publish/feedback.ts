import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readOptional } from '../../files/text.ts';
import { prepareFolder, writeAtomically } from '../../files/write.ts';
import { resultsByStudent } from '../../model/class/named.ts';
import type { Report } from '../../model/report/report.ts';
import { feedbackStamp, renderFeedback } from '../../reporters/html/feedback/page.ts';
import { feedbackFileName } from '../../reporters/shared/feedback-name.ts';
import type { View } from '../../reporters/shared/view.ts';

/** Writes each student's page, one at a time to save memory, and removes the judge's pages for students who have left. */
export function writeFeedback({ students = [], results, problems }: Report, folder: string, view: View): void {
  prepareFolder(folder);
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  // Some file systems list Hangul names in decomposed form (NFD), so names are compared after normalizing.
  const leftOver = new Map(files.map(({ name }) => [name.normalize(), join(folder, name)]));
  const resultsOf = resultsByStudent(results);
  for (const student of students) {
    const name = feedbackFileName(student.id);
    const path = join(folder, name);
    const page = renderFeedback(student, resultsOf(student.id), problems, view);
    if (!leftOver.delete(name.normalize()) || readOptional(path) !== page) writeAtomically(path, page);
  }
  for (const [name, path] of leftOver) {
    if (name.endsWith('.html') && readOptional(path)?.includes(feedbackStamp(name).source)) rmSync(path);
  }
}
