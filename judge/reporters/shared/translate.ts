// A report is translated once, before a page is drawn. So no page's script needs the judge's messages.
import { messageIn, restore, wordList } from '../../messages/stored.ts';
import { word } from '../../messages/words.ts';
import type { Report, Result } from '../../model/report/report.ts';
import type { View } from './view.ts';

type Holder = Pick<Result, 'message' | 'messageData'>;

export function translateReport(report: Report, view: View): Report {
  const { lang = 'en' } = view;
  if (lang === 'en') return report;
  const { warnings, warningsData, results, students, assignment, similarity } = report;
  return {
    ...report,
    warnings: wordList(warnings, warningsData, lang),
    results: results.map((result) => translateResult(result, view)),
    students: students?.map((student) => ({
      ...translate(student, view),
      marks: student.marks.map((mark) => translate(mark, view)),
    })),
    assignment: assignment && {
      ...assignment,
      files: assignment.files.map((file) =>
        file.reasonData ? { ...file, reason: word(restore(file.reason, file.reasonData), lang) } : file,
      ),
    },
    similarity: similarity && { ...similarity, notes: wordList(similarity.notes, similarity.notesData, lang) },
  };
}

export function translateResult(result: Result, view: View): Result {
  return { ...translate(result, view), cases: result.cases.map((run) => translate(run, view)) };
}

function translate<One extends Holder>(holder: One, { lang = 'en' }: View): One {
  return lang !== 'en' && holder.messageData ? { ...holder, message: word(messageIn(holder), lang) } : holder;
}
