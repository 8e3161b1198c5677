import type { Result } from '../../model/report/report.ts';
import { decidingCase, expectationOf, notableCase } from '../../model/report/result.ts';
import { counted } from '../../model/units.ts';
import { cacheUseOf, hasFigures, isNearLimit, nameOf, needsExplaining, remarkOf } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import { verdictLabel } from '../shared/view.ts';
import { caseMarks, paintMarks } from './marks.ts';
import { dim, EXPECTATION_STYLES, type Paint, strong, type TerminalStyle, warning } from './style.ts';
import { figuresOf, HEADINGS, type TableLayout } from './table.ts';
import { padEnd, padStart, shortenEnd, shortenMiddle, spaces, widthOf } from './width.ts';

/** This sign follows a figure that is near or past its limit, for readers who see no colour. */
export const NEAR_LIMIT_SIGN = '!';

/** A case's name is left out if it would be cut to fewer columns than this. */
const MIN_CASE_NAME_WIDTH = 7;

export function resultLine(result: Result, layout: TableLayout, style: TerminalStyle): string {
  const { symbol, paint } = EXPECTATION_STYLES[expectationOf(result)];
  const { time, memory, score } = figuresOf(result, layout.approximate);
  const name = padEnd(shortenMiddle(plainText(nameOf(result)), layout.name), layout.name);
  const marks = caseMarks(result.cases, layout.marks, layout.casesPerMark);
  const paintFailure: Paint = (text) => strong(paint(text, style), style);
  const cells = [
    `  ${paint(symbol, style)} ${name}  `,
    `${padEnd(paintFailure(verdictLabel(result.verdict, layout.view), style), layout.verdict)}  `,
    `${flagged(padStart(time, layout.time), isNearLimit(result.cpuMs, result.limits.cpuMs), style)} `,
    flagged(padStart(memory, layout.memory), isNearLimit(result.memoryBytes, result.limits.memoryBytes), style),
    `${padStart(score, layout.score)}  `,
    `${paintMarks(marks, paintFailure, style)}${spaces(layout.marks - marks.length)}  `,
    (needsExplaining(result) ? paint : dim)(noteOf(result, layout.note), style),
  ];
  return cells.join('').trimEnd();
}

export function columnHeadings(layout: TableLayout, style: TerminalStyle): string {
  const figures = [
    spaces(4 + layout.name + 2 + layout.verdict + 2),
    `${padStart(HEADINGS.time, layout.time)}  `,
    `${padStart(HEADINGS.memory, layout.memory)} `,
    padStart(HEADINGS.score, layout.score),
  ].join('');
  const merged = layout.casesPerMark > 1 ? `, ${layout.casesPerMark} to a mark` : '';
  const cases = layout.caseCount > 0 ? `  ${counted(layout.caseCount, 'case')}${merged}` : '';
  return dim(shortenEnd(figures + cases, style.columns), style);
}

function flagged(figure: string, near: boolean, style: TerminalStyle): string {
  return near ? strong(warning(figure + NEAR_LIMIT_SIGN, style), style) : `${figure} `;
}

/** Returns the longest wording of the note that fits. */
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

  // The expectation's symbol says the same as the remark, so the remark is dropped first.
  const brief = expectationOf(result) === 'expected' && result.verdict !== 'AC' ? ' (expected)' : '';
  const nameWidth = width - brief.length;
  if (nameWidth < Math.min(MIN_CASE_NAME_WIDTH, widthOf(name))) return shortenMiddle(name, width);
  return (shortenMiddle(name, nameWidth) + brief).trimStart();
}
