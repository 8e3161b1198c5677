import type { Result } from '../../model/report/report.ts';
import { decidingCase, expectationOf, notableCase } from '../../model/report/result.ts';
import { counted } from '../../model/units.ts';
import { cacheUseOf, hasFigures, isNearLimit, nameOf, needsExplaining, remarkOf } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import { verdictLabel } from '../shared/view.ts';
import { caseMarks, paintMarks } from './marks.ts';
import { dim, type Paint, STANDINGS, strong, type TerminalStyle, warning } from './style.ts';
import { figuresOf, HEADINGS, type Table } from './table.ts';
import { padEnd, padStart, shortenEnd, shortenMiddle, spaces, widthOf } from './width.ts';

/** Follows a figure that is near its limit or past it, for those who see no colour. */
export const NEAR_LIMIT_SIGN = '!';

/** Fewer columns than this say nothing of a case's name. */
const MIN_CASE_NAME_WIDTH = 7;

export function resultLine(result: Result, table: Table, style: TerminalStyle): string {
  const { symbol, paint } = STANDINGS[expectationOf(result)];
  const { time, memory, score } = figuresOf(result, table.approximate);
  const name = padEnd(shortenMiddle(plainText(nameOf(result)), table.name), table.name);
  const marks = caseMarks(result.cases, table.marks, table.casesPerMark);
  const paintFailure: Paint = (text) => strong(paint(text, style), style);
  const cells = [
    `  ${paint(symbol, style)} ${name}  `,
    `${padEnd(paintFailure(verdictLabel(result.verdict, table.view), style), table.verdict)}  `,
    `${flagged(padStart(time, table.time), isNearLimit(result.cpuMs, result.limits.cpuMs), style)} `,
    flagged(padStart(memory, table.memory), isNearLimit(result.memoryBytes, result.limits.memoryBytes), style),
    `${padStart(score, table.score)}  `,
    `${paintMarks(marks, paintFailure, style)}${spaces(table.marks - marks.length)}  `,
    (needsExplaining(result) ? paint : dim)(noteOf(result, table.note), style),
  ];
  return cells.join('').trimEnd();
}

export function columnHeadings(table: Table, style: TerminalStyle): string {
  const figures = [
    spaces(4 + table.name + 2 + table.verdict + 2),
    `${padStart(HEADINGS.time, table.time)}  `,
    `${padStart(HEADINGS.memory, table.memory)} `,
    padStart(HEADINGS.score, table.score),
  ].join('');
  const merged = table.casesPerMark > 1 ? `, ${table.casesPerMark} to a mark` : '';
  const cases = table.caseCount > 0 ? `  ${counted(table.caseCount, 'case')}${merged}` : '';
  return dim(shortenEnd(figures + cases, style.columns), style);
}

function flagged(figure: string, near: boolean, style: TerminalStyle): string {
  return near ? strong(warning(figure + NEAR_LIMIT_SIGN, style), style) : `${figure} `;
}

/** The fullest wording that fits. */
function noteOf(result: Result, width: number): string {
  const name = hasFigures(result) ? plainText(notableCase(result)?.name ?? '') : '';
  const labelled = name && !decidingCase(result.cases) ? `slowest: ${name}` : name;
  const remark = remarkOf(result);
  const cacheUse = cacheUseOf([result]);
  const cached = cacheUse && (cacheUse === 'all cached' ? 'cached' : 'partly cached');
  const wordings = [
    [labelled, remark, cached],
    [name, remark, cached],
    [labelled, remark],
    [name, remark],
  ].map((parts) => parts.filter(Boolean).join(', '));
  const fitting = wordings.find((wording) => widthOf(wording) <= width);
  if (fitting !== undefined) return fitting;
  if (width < MIN_CASE_NAME_WIDTH && widthOf(name) > width) return '';

  // The standing's symbol says the same as the remark, so the remark is the first to go.
  const brief = expectationOf(result) === 'expected' && result.verdict !== 'AC' ? ' (expected)' : '';
  const nameWidth = width - brief.length;
  if (nameWidth < Math.min(MIN_CASE_NAME_WIDTH, widthOf(name))) return shortenMiddle(name, width);
  return (shortenMiddle(name, nameWidth) + brief).trimStart();
}
