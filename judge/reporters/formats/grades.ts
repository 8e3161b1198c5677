import type { Report } from '../../model/report/report.ts';
import { markOn, problemIdsOf } from '../shared/class-outline.ts';
import { feedbackFileName } from '../shared/feedback-name.ts';
import { plainText } from '../shared/plain-text.ts';
import { type Cell, excelCsv, safeCell } from '../shared/spreadsheet.ts';

const EXTRA_KEYS = ['lateDays', 'adjust', 'comment'] as const;

/** Renders one row for each student. Where there is no grade, the cell is blank, never 0. */
export function renderGrades(report: Report): string {
  const problems = problemIdsOf(report);
  const scoreHeadings = problems.flatMap((problem) => [`${problem}_raw`, `${problem}_final`]);
  const totalHeadings = ['raw_total', 'total', 'max_total'];
  const { students = [] } = report;
  // These columns come last, and only where they are used, so that the others keep their places.
  const manualNames = [...new Set(students.flatMap(({ manual = [] }) => manual.map(({ name }) => name)))];
  const extraKeys = EXTRA_KEYS.filter((key) => students.some((student) => student[key] !== undefined));
  const headings = [
    ...['id', 'name', 'status', 'late', ...scoreHeadings, ...totalHeadings, 'reason', 'feedback'],
    ...manualNames.map((name) => `${name}_manual`),
    ...extraKeys.map((key) => (key === 'lateDays' ? 'late_days' : key)),
  ];
  const rows = students.map((student): Cell[] => [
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
    ...manualNames.map((name) => student.manual?.find((mark) => mark.name === name)?.score ?? null),
    ...extraKeys.map((key) => student[key] ?? null),
  ]);
  const safe = (cell: Cell): Cell => (typeof cell === 'string' ? safeCell(plainText(cell)) : cell);
  return excelCsv([headings, ...rows].map((row) => row.map(safe)));
}
