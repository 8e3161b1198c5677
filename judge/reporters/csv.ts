import type { Report, Result } from '../model/report.ts';
import { decidingCase, standingOf, tellingCase } from '../model/result.ts';
import { causeOf, hasFigures, passedCountOf } from './outline.ts';
import { plainText } from './plain-text.ts';
import { type Cell, excelCsv, safeCell } from './spreadsheet.ts';
import { type View, verdictName } from './view.ts';

const COLUMNS: Readonly<Record<string, (result: Result, view: View) => Cell>> = {
  problem: ({ problem }) => problem,
  solution: ({ solution }) => solution,
  language: ({ language }) => language,
  verdict: ({ verdict }) => verdict,
  verdict_name: ({ verdict }, view) => verdictName(verdict, view),
  expected: ({ expected }) => expected.join(' '),
  standing: standingOf,
  score: ({ score }) => score,
  max_score: ({ maxScore }) => maxScore,
  cpu_ms: (result) => (hasFigures(result) ? Math.round(result.cpuMs) : null),
  memory_bytes: (result) => (hasFigures(result) ? result.memoryBytes : null),
  passed: (result) => passedCountOf(result) ?? null,
  cases: ({ cases }) => cases.length,
  telling_case: (result) => (hasFigures(result) ? (tellingCase(result)?.name ?? null) : null),
  message: (result) => causeOf(decidingCase(result.cases) ?? result),
};

/** A row for each result. */
export function renderCsv({ results }: Report, view: View = {}): string {
  const rows = results.map((result) =>
    Object.values(COLUMNS)
      .map((column) => column(result, view))
      .map((cell) => (typeof cell === 'string' ? safeCell(plainText(cell)) : cell)),
  );
  return excelCsv([Object.keys(COLUMNS), ...rows]);
}
