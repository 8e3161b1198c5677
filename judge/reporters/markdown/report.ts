import { markdownMessages } from '../../messages/pages/markdown.ts';
import { reportMessages } from '../../messages/pages/report.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { decidingCase, expectationOf, notableCase } from '../../model/report/result.ts';
import { formatBytes, formatTime } from '../../model/units.ts';
import { warningsToShow } from '../shared/forbidden.ts';
import { isLargeRun } from '../shared/large-run.ts';
import { originNotesOf } from '../shared/origins.ts';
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
import { largeRunBlocks } from './large-run.ts';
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
  const md = markdownMessages(view);
  const ranked = worstFirst(report.results);
  const rows = new Set(ranked.slice(0, most * ROWS_PER_DETAIL));
  const shown = { rows, details: new Set(ranked.slice(0, most)) };
  const warnings = warningsToShow(report, view);
  const isLarge = isLargeRun(report);
  const leftOut = [
    ...(!isLarge && rows.size < ranked.length ? [md.moreSolutions(ranked.length - rows.size)] : []),
    ...(most < warnings.length ? [md.moreWarnings(warnings.length - most)] : []),
  ];
  const { expectation, text } = summaryOf(report, view);
  const blocks = [
    `# ${reportMessages(view).title}`,
    `${ICONS[expectation]} **${text}**`,
    ...[...caveatsOf(report, view), ...originNotesOf(report.problems, view).map(inlineText)].map(
      (caveat) => `> **${md.note}:** ${caveat}`,
    ),
    ...warnings.slice(0, most).map((warning) => `> **${md.warning}:** ${inlineText(warning)}`),
    ...(isLarge
      ? largeRunBlocks(report, view, most, most * ROWS_PER_DETAIL)
      : sectionsOf(report)
          .filter(({ results }) => results.some((result) => rows.has(result)))
          .flatMap((section) => sectionBlocks(section, shown, report.machine.approximate, view))),
    ...(leftOut.length > 0 ? [md.leftOut(leftOut)] : []),
    '---',
    md.judgedAt(codeSpan(report.createdAt), codeSpan(report.judgeVersion), codeSpan(report.machine.cpu)),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function sectionBlocks({ problem, results }: Section, shown: ShownResults, approximate: boolean, view: View): string[] {
  const say = reportMessages(view);
  const md = markdownMessages(view);
  const name = problem.title === problem.id ? problem.id : `${problem.id}: ${problem.title}`;
  const cacheUse = cacheUseOf(results, view);
  const failures = results.filter(needsExplaining);
  const explained = failures.filter((result) => shown.details.has(result)).slice(0, MAX_FAILURES);
  const leftOut = failures.length - explained.length;
  const table = [
    tableRow(['', say.solution, say.verdict, say.time, say.memory, say.score, md.passed, md.notableCase]),
    '|---|---|---|--:|--:|--:|--:|---|',
    ...results.filter((result) => shown.rows.has(result)).map((result) => resultRow(result, approximate, view)),
  ];
  return [
    `## ${link(inlineText(name), problem.url)}`,
    `${say.limits(limitsOf(results).map(inlineText).join('; '))}${cacheUse ? ` · ${cacheUse}` : ''}`,
    table.join('\n'),
    ...explained.map((result) => failureBlock(result, view)),
    ...(leftOut > 0 ? [md.moreFailures(leftOut)] : []),
  ];
}

function resultRow(result: Result, approximate: boolean, view: View): string {
  const { cases, limits } = result;
  const remark = remarkOf(result, view);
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
    notableCaseCell(result, view),
  ]);
}

function notableCaseCell(result: Result, view: View): string {
  const notable = notableCase(result);
  if (!notable || !hasFigures(result)) return '';
  return `${codeSpan(notable.name)}${decidingCase(result.cases) ? '' : ` (${markdownMessages(view).slowest})`}`;
}

function failureBlock(result: Result, view: View): string {
  const summary = `${ICONS[expectationOf(result)]} ${htmlCode(nameOf(result))} ${htmlCode(headlineOf(result, view))}`;
  return `<details>\n<summary>${summary}</summary>\n\n${codeBlock(evidenceLines(result, blockStyle(view)))}\n\n</details>`;
}
