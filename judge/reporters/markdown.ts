import type { Report, Result } from '../model/report.ts';
import { decidingCase, type Standing, standingOf, tellingCase } from '../model/result.ts';
import { counted, formatBytes, formatTime } from '../model/units.ts';
import { codeBlock, codeSpan, htmlCode, inlineText, link, tableRow } from './markdown-text.ts';
import {
  cacheUseOf,
  caveatsOf,
  hasFigures,
  headlineOf,
  isNearLimit,
  limitsOf,
  nameOf,
  needsExplaining,
  remarkOf,
  type Section,
  sectionsOf,
  summaryOf,
} from './outline.ts';
import { evidenceLines } from './terminal/failure.ts';
import type { TerminalStyle } from './terminal/style.ts';

const ICONS: Readonly<Record<Standing, string>> = { expected: '✅', unexpected: '❌', error: '⚠️', undecided: '❔' };
/** As wide as a code block in a pull request. */
const BLOCK_STYLE: TerminalStyle = { columns: 100, colour: false };
/** For each problem. A whole class's failures would bury the tables. */
const MAX_FAILURES = 20;

export function renderMarkdown(report: Report): string {
  const { standing, text } = summaryOf(report);
  const blocks = [
    '# Judge report',
    `${ICONS[standing]} **${text}**`,
    ...caveatsOf(report).map((caveat) => `> **Note:** ${caveat}`),
    ...report.warnings.map((warning) => `> **Warning:** ${inlineText(warning)}`),
    ...sectionsOf(report).flatMap((section) => sectionBlocks(section, report.machine.approximate)),
    '---',
    `Judged at ${codeSpan(report.createdAt)} by judge ${codeSpan(report.judgeVersion)} on ${codeSpan(report.machine.cpu)}.`,
  ];
  return `${blocks.join('\n\n')}\n`;
}

function sectionBlocks({ problem, results }: Section, approximate: boolean): string[] {
  const name = problem.title === problem.id ? problem.id : `${problem.id}: ${problem.title}`;
  const cacheUse = cacheUseOf(results);
  const failures = results.filter(needsExplaining);
  const leftOut = failures.length - MAX_FAILURES;
  const table = [
    tableRow(['', 'Solution', 'Verdict', 'Time', 'Memory', 'Score', 'Passed', 'Telling case']),
    '|---|---|---|--:|--:|--:|--:|---|',
    ...results.map((result) => resultRow(result, approximate)),
  ];
  return [
    `## ${link(inlineText(name), problem.url)}`,
    `Limits: ${limitsOf(results).map(inlineText).join('; ')}${cacheUse ? ` · ${cacheUse}` : ''}`,
    table.join('\n'),
    ...failures.slice(0, MAX_FAILURES).map(failureBlock),
    ...(leftOut > 0 ? [`The JSON report has the details of ${counted(leftOut, 'more failure')}.`] : []),
  ];
}

function resultRow(result: Result, approximate: boolean): string {
  const { cases, limits } = result;
  const remark = remarkOf(result);
  const figure = (value: number, limit: number, format: (value: number) => string): string => {
    if (!hasFigures(result)) return '–';
    const text = `${approximate ? '\\~' : ''}${format(value)}`;
    return isNearLimit(value, limit) ? `**${text}**` : text;
  };
  return tableRow([
    ICONS[standingOf(result)],
    codeSpan(nameOf(result)),
    `**${result.verdict}**${remark ? `, ${remark}` : ''}`,
    figure(result.cpuMs, limits.cpuMs, formatTime),
    figure(result.memoryBytes, limits.memoryBytes, formatBytes),
    result.score === null ? '–' : `${result.score}/${result.maxScore}`,
    cases.length === 0 ? '–' : `${cases.filter(({ verdict }) => verdict === 'AC').length}/${cases.length}`,
    tellingCell(result),
  ]);
}

function tellingCell(result: Result): string {
  const telling = tellingCase(result);
  if (!telling || !hasFigures(result)) return '';
  return `${codeSpan(telling.name)}${decidingCase(result.cases) ? '' : ' (slowest)'}`;
}

function failureBlock(result: Result): string {
  const summary = `${ICONS[standingOf(result)]} ${htmlCode(nameOf(result))} ${htmlCode(headlineOf(result))}`;
  return `<details>\n<summary>${summary}</summary>\n\n${codeBlock(evidenceLines(result, BLOCK_STYLE))}\n\n</details>`;
}
