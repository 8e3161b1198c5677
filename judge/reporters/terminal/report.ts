import type { Report, Result } from '../../model/report/report.ts';
import { classSummaryOf } from '../shared/class-outline.ts';
import { warningsToShow } from '../shared/forbidden.ts';
import { isLargeRun } from '../shared/large-run.ts';
import { originNotesOf } from '../shared/origins.ts';
import {
  cacheUseOf,
  caveatsOf,
  isNearLimit,
  limitsOf,
  NEAR_LIMIT,
  needsExplaining,
  type Section,
  sectionsOf,
  summaryOf,
} from '../shared/outline.ts';
import { plainText, proseLines } from '../shared/plain-text.ts';
import { verdictLabel } from '../shared/view.ts';
import { classParagraphs } from './class/summary.ts';
import { failureLines } from './failure.ts';
import { largeRunParagraphs } from './large-run.ts';
import { markOf, PASSED, SKIPPED } from './marks.ts';
import { columnHeadings, NEAR_LIMIT_SIGN, resultLine } from './result-line.ts';
import { dim, EXPECTATION_STYLES, strong, type TerminalStyle, warning } from './style.ts';
import { measureColumns, measureTable, type SharedColumns } from './table.ts';
import { shortenEnd, widthOf, wrap } from './width.ts';

/** Renders a report for the terminal. The text ends with a line break. Its commands repeat `-C directory`. */
export function renderTerminal(report: Report, style: TerminalStyle, directory?: string): string {
  const caveats = [...caveatsOf(report), ...originNotesOf(report.problems)];
  const notes = caveats.flatMap((caveat) => noticeLines('note', caveat, style));
  const warnings = warningsToShow(report).flatMap((text) => noticeLines('warning', text, style));
  if (isLargeRun(report))
    return paragraphsText([
      warnings,
      ...largeRunParagraphs(report, style, directory),
      [...notes, summaryLine(report, style)],
    ]);
  const body = report.students
    ? classParagraphs(report, style)
    : [...sectionParagraphsOf(report, style), legendLines(report.results, style)];
  return paragraphsText([...body, [...notes, ...warnings, summaryLine(report, style)]]);
}

export function paragraphsText(paragraphs: readonly (readonly string[])[]): string {
  const texts = paragraphs.filter((lines) => lines.length > 0).map((lines) => `${lines.join('\n')}\n`);
  return texts.join('\n');
}

export function sectionParagraphsOf(report: Report, style: TerminalStyle): string[][] {
  const columns = measureColumns(report.results, style, report.machine.approximate);
  return sectionsOf(report).flatMap((section) => sectionParagraphs(section, columns, style));
}

export function summaryLine(report: Report, style: TerminalStyle): string {
  const { expectation, text } = report.students ? classSummaryOf(report) : summaryOf(report);
  const { symbol, paint } = EXPECTATION_STYLES[expectation];
  const lines = report.students ? wrap(text, style.columns - 2) : [text];
  return strong(paint(`${symbol} ${lines.join('\n  ')}`, style), style);
}

/** Shows a notice such as "warning: …", with its later lines indented. The text may be untrusted. */
export function noticeLines(label: string, text: string, style: TerminalStyle): string[] {
  const margin = `${label}: `;
  return proseLines(text)
    .flatMap((line) => wrap(line, style.columns - margin.length))
    .map((line, index) => (index === 0 ? warning(margin, style) : ' '.repeat(margin.length)) + line);
}

function sectionParagraphs(section: Section, columns: SharedColumns, style: TerminalStyle): string[][] {
  const { results } = section;
  const layout = measureTable(results, columns);
  const lines = results.map((result) => resultLine(result, layout, style));
  return [
    [...headingLines(section, style), columnHeadings(layout, style), ...lines],
    ...results.filter(needsExplaining).map((result) => failureLines(result, style)),
  ];
}

function headingLines({ problem: { id, title }, results }: Section, style: TerminalStyle): string[] {
  const name = shortenEnd(plainText(title === id ? id : `${id} ${title}`), style.columns);
  const facts = plainText([...limitsOf(results), cacheUseOf(results)].filter(Boolean).join(' · '));
  if (widthOf(`${name}  ${facts}`) <= style.columns) return [`${strong(name, style)}  ${dim(facts, style)}`];
  return [strong(name, style), ...wrap(facts, style.columns).map((line) => dim(line, style))];
}

/** The legend explains only the signs in use. There is none if every case passed well within its limits. */
function legendLines(results: readonly Result[], style: TerminalStyle): string[] {
  const verdicts = new Set(results.flatMap(({ cases }) => cases.map(({ verdict }) => verdict)));
  const failures = [...verdicts].filter((verdict) => verdict !== 'AC' && verdict !== 'SKIP').sort();
  const anyNear = results.some(
    ({ cpuMs, memoryBytes, limits }) =>
      isNearLimit(cpuMs, limits.cpuMs) || isNearLimit(memoryBytes, limits.memoryBytes),
  );
  const entries = [
    ...failures.map((verdict) => `${markOf({ verdict })} ${verdictLabel(verdict, style)}`),
    ...(verdicts.has('SKIP') ? [`${SKIPPED} skipped`] : []),
    ...(anyNear ? [`${NEAR_LIMIT_SIGN} ${NEAR_LIMIT * 100}%+ of a limit`] : []),
  ];
  if (entries.length === 0) return [];
  const passed = style.lang === 'ko' ? verdictLabel('AC', style) : 'passed';
  const legend = [`${EXPECTATION_STYLES.expected.symbol} as expected`, `${PASSED} ${passed}`, ...entries];
  return wrap(legend.join('   '), style.columns - 2).map((line) => `  ${dim(line, style)}`);
}
