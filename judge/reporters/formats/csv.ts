import { type NamedResult, namedResults } from '../../model/class/named.ts';
import type { Report } from '../../model/report/report.ts';
import { decidingCase, expectationOf, notableCase } from '../../model/report/result.ts';
import { counted } from '../../model/units.ts';
import { ANY_VERDICT } from '../../model/verdict.ts';
import { firstErrorLine } from '../shared/compile-error.ts';
import { causeOf, hasFigures, passedCountOf } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import { type Cell, excelCsv, safeCell } from '../shared/spreadsheet.ts';
import { type View, verdictName } from '../shared/view.ts';

type Columns = Readonly<Record<string, (result: NamedResult, view: View) => Cell>>;

const COLUMNS: Columns = {
  problem: ({ problem }) => problem,
  solution: ({ solution }) => solution,
  language: ({ language }) => language,
  verdict: ({ verdict }) => verdict,
  verdict_name: ({ verdict }, view) => verdictName(verdict, view),
  expected: describeExpected,
  standing: expectationOf,
  score: ({ score }) => score,
  max_score: ({ maxScore }) => maxScore,
  cpu_ms: (result) => (hasFigures(result) ? Math.round(result.cpuMs) : null),
  memory_bytes: (result) => (hasFigures(result) ? result.memoryBytes : null),
  passed: (result) => passedCountOf(result) ?? null,
  cases: ({ cases }) => cases.length,
  telling_case: (result) => (hasFigures(result) ? (notableCase(result)?.name ?? null) : null),
  message: (result) => causeOf(decidingCase(result.cases) ?? { message: firstErrorLine(result) ?? result.message }),
};

/** A student's solution has no expected verdict, so a class has no columns for one. */
const { expected, standing, ...SHARED_COLUMNS } = COLUMNS;
const CLASS_COLUMNS: Columns = {
  student: ({ student }) => student ?? null,
  student_name: ({ studentName }) => studentName ?? null,
  ...SHARED_COLUMNS,
};

function describeExpected({ expected, expectedScore }: NamedResult): string {
  if (expectedScore === undefined) return expected.join(' ');
  const isAny = ANY_VERDICT.every((verdict) => expected.includes(verdict));
  return [...(isAny ? [] : expected), counted(expectedScore, 'point')].join(' ');
}

/** Renders one row for each result. */
export function renderCsv(report: Report, view: View = {}): string {
  const columns = report.students ? CLASS_COLUMNS : COLUMNS;
  const rows = namedResults(report).map((result) =>
    Object.values(columns)
      .map((column) => column(result, view))
      .map((cell) => (typeof cell === 'string' ? safeCell(plainText(cell)) : cell)),
  );
  return excelCsv([Object.keys(columns), ...rows]);
}
