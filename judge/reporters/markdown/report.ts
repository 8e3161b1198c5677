import type { Report, Result } from '../../model/report/report.ts';
import { decidingCase, expectationOf, notableCase } from '../../model/report/result.ts';
import { counted, formatBytes, formatTime } from '../../model/units.ts';
import { warningsToShow } from '../shared/forbidden.ts';
import {
  cacheUseOf,
  caveatsOf,
  hasFigures,
  headlineOf,
  isNearLimit,
  limitsOf,
  nameOf,
  needsExplaining,
  passedCountOf,
  remarkOf,
  type Section,
  sectionsOf,
  summaryOf,
  worstFirst,
} from '../shared/outline.ts';
import { translateReport } from '../shared/translate.ts';
import { type View, verdictLabel } from '../shared/view.ts';
import { evidenceLines } from '../terminal/failure.ts';
import { blockStyle } from '../terminal/style.ts';
import { renderClassMarkdown } from './class.ts';
import { COMMENT_BYTES, codeBlock, codeSpan, fitText, htmlCode, ICONS, inlineText, link, tableRow } from './text.ts';

/** The results whose rows and details fit in the size limit. */
interface ShownResults {
  readonly rows: ReadonlySet<Result>;
  readonly details: ReadonlySet<Result>;
}

/** Each problem explains at most this many failures. More would make the tables hard to find. */
const MAX_FAILURES = 20;
/** When the report must be shortened, it shows the details of one failure for every this many rows. */
const ROWS_PER_DETAIL = 10;

/** The text fits in `maxBytes`. Results that went as expected are the first to be left out. */
export function renderMarkdown(stored: Report, view: View = {}, maxBytes: number = COMMENT_BYTES): string {
  const report = translateReport(stored, view);
  if (report.students) return renderClassMarkdown(report, view, maxBytes);
  const count = Math.max(report.results.length, warningsToShow(report).length);
  return fitText(maxBytes, count, (most) => markdownOf(report, view, most));
}

function markdownOf(report: Report, view: View, most: number): string {
  const ranked = worstFirst(report.results);
  const rows = new Set(ranked.slice(0, most * ROWS_PER_DETAIL));
  const shown = { rows, details: new Set(ranked.slice(0, most)) };
  const warnings = warningsToShow(report);
  const leftOut = [
    ...(rows.size < ranked.length ? [counted(ranked.length - rows.size, 'more solution')] : []),
    ...(most < warnings.length ? [counted(warnings.length - most, 'more warning')] : []),
  ];
  const { expectation, text } = summaryOf(report);
  const blocks = [
    '# Judge report',
    `${ICONS[expectation]} **${text}**`,
    ...caveatsOf(report).map((caveat) => `> **Note:** ${caveat}`),
    ...warnings.slice(0, most).map((warning) => `> **Warning:** ${inlineText(warning)}`),
    ...sectionsOf(report)
      .filter(({ results }) => results.some((result) => rows.has(result)))
      .flatMap((section) => sectionBlocks(section, shown, report.machine.approximate, view)),
    ...(leftOut.length > 0 ? [`The JSON report has ${leftOut.join(' and ')}, for which there is no room here.`] : []),
    '---',
    `Judged at ${codeSpan(report.createdAt)} by judge ${codeSpan(report.judgeVersion)} on ${codeSpan(report.machine.cpu)}.`,
  ];
  return `${blocks.join('\n\n')}\n`;
}

function sectionBlocks({ problem, results }: Section, shown: ShownResults, approximate: boolean, view: View): string[] {
  const name = problem.title === problem.id ? problem.id : `${problem.id}: ${problem.title}`;
  const cacheUse = cacheUseOf(results);
  const failures = results.filter(needsExplaining);
  const explained = failures.filter((result) => shown.details.has(result)).slice(0, MAX_FAILURES);
  const leftOut = failures.length - explained.length;
  const table = [
    tableRow(['', 'Solution', 'Verdict', 'Time', 'Memory', 'Score', 'Passed', 'Notable case']),
    '|---|---|---|--:|--:|--:|--:|---|',
    ...results.filter((result) => shown.rows.has(result)).map((result) => resultRow(result, approximate, view)),
  ];
  return [
    `## ${link(inlineText(name), problem.url)}`,
    `Limits: ${limitsOf(results).map(inlineText).join('; ')}${cacheUse ? ` · ${cacheUse}` : ''}`,
    table.join('\n'),
    ...explained.map((result) => failureBlock(result, view)),
    ...(leftOut > 0 ? [`The JSON report has the details of ${counted(leftOut, 'more failure')}.`] : []),
  ];
}

function resultRow(result: Result, approximate: boolean, view: View): string {
  const { cases, limits } = result;
  const remark = remarkOf(result);
  const passed = passedCountOf(result);
  const figure = (value: number, limit: number, format: (value: number) => string): string => {
    if (!hasFigures(result)) return '–';
    const text = `${approximate ? '\\~' : ''}${format(value)}`;
    return isNearLimit(value, limit) ? `**${text}**` : text;
  };
  return tableRow([
    ICONS[expectationOf(result)],
    codeSpan(nameOf(result)),
    `**${verdictLabel(result.verdict, view)}**${remark ? `, ${remark}` : ''}`,
    figure(result.cpuMs, limits.cpuMs, formatTime),
    figure(result.memoryBytes, limits.memoryBytes, formatBytes),
    result.score === null ? '–' : `${result.score}/${result.maxScore}`,
    cases.length === 0 || passed === undefined ? '–' : `${passed}/${cases.length}`,
    notableCaseCell(result),
  ]);
}

function notableCaseCell(result: Result): string {
  const notable = notableCase(result);
  if (!notable || !hasFigures(result)) return '';
  return `${codeSpan(notable.name)}${decidingCase(result.cases) ? '' : ' (slowest)'}`;
}

function failureBlock(result: Result, view: View): string {
  const summary = `${ICONS[expectationOf(result)]} ${htmlCode(nameOf(result))} ${htmlCode(headlineOf(result, view))}`;
  return `<details>\n<summary>${summary}</summary>\n\n${codeBlock(evidenceLines(result, blockStyle(view)))}\n\n</details>`;
}
