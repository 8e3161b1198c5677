import type { Report } from '../../model/report/report.ts';
import { markOn, problemIdsOf } from '../shared/class-outline.ts';
import { feedbackFileName } from '../shared/feedback-name.ts';
import { plainText } from '../shared/plain-text.ts';
import { type Cell, excelCsv, safeCell } from '../shared/spreadsheet.ts';

/** Renders one row for each student. Where there is no grade, the cell is blank, never 0. */
export function renderGrades(report: Report): string {
  const problems = problemIdsOf(report);
  const scoreHeadings = problems.flatMap((problem) => [`${problem}_raw`, `${problem}_final`]);
  const totalHeadings = ['raw_total', 'total', 'max_total'];
  const headings = ['id', 'name', 'status', 'late', ...scoreHeadings, ...totalHeadings, 'reason', 'feedback'];
  const rows = (report.students ?? []).map((student): Cell[] => [
    student.id,
    student.name,
    student.status,
    student.late ? 'yes' : 'no',
    ...problems.flatMap((problem) => {
      const mark = markOn(student, problem);
      // A problem that was not handed in counts as 0 only for a student who has a grade.
      const isBlank = !mark || (student.total === null && mark.state !== 'found' && !mark.overridden);
      return isBlank ? [null, null] : [mark.rawScore, mark.score];
    }),
    student.rawTotal,
    student.total,
    student.maxTotal,
    student.reason ?? null,
    feedbackFileName(student.id),
  ]);
  const safe = (cell: Cell): Cell => (typeof cell === 'string' ? safeCell(plainText(cell)) : cell);
  return excelCsv([headings, ...rows].map((row) => row.map(safe)));
}
