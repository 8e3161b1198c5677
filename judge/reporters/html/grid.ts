import { classMessages } from '../../messages/pages/class.ts';
import { reportMessages } from '../../messages/pages/report.ts';
import type { CaseResult, Result } from '../../model/report/report.ts';
import { sum } from '../../model/score.ts';
import { formatBytes, formatTime, MB } from '../../model/units.ts';
import { hasFigures, isNearLimit, nameOf, remarkOf } from '../shared/outline.ts';
import type { View } from '../shared/view.ts';
import { resultBadge, toneOf } from './badge.ts';
import { type HtmlContent, html, type Markup } from './markup.ts';
import { type Matrix, type MatrixColumn, type MatrixRow, wasMeasured } from './matrix.ts';

export const RESULT_HEADINGS = ['solution', 'verdict', 'score', 'time', 'memory'] as const;
/** This many characters of a case's name fit above its cell. */
const CELL_LENGTH = 4;
/** Names wider than their cells are written vertically, unless all the names together fit in this length. */
const MAX_HORIZONTAL_NAMES_LENGTH = 50;
/** A grid with fewer cases is not stretched across the page, because its cells would be too wide. */
const MIN_CASES_TO_FILL = 10;
const CASE_SIGNS: Readonly<Partial<Record<CaseResult['verdict'], string>>> = { AC: '✓', SKIP: '–' };

export function grid({ columns, rows }: Matrix, approximate: boolean, view: View): Markup {
  const messages = reportMessages(view);
  const isClass = rows.some(({ result }) => result.student !== undefined);
  const lengths = columns.map(({ name }) => Math.max(name.length, CELL_LENGTH));
  const upright = lengths.some((length) => length > CELL_LENGTH) && sum(lengths) > MAX_HORIZONTAL_NAMES_LENGTH;
  return html`<div class="scroller">
    <table class="grid${upright && ' upright'}${columns.length >= MIN_CASES_TO_FILL && ' wide'}" aria-label="${messages.grid}">
      <thead>
        ${groupRow(columns, view)}
        <tr class="headings">
          ${RESULT_HEADINGS.map((heading) => html`<th scope="col" class="fact">${messages[heading === 'solution' && isClass ? 'student' : heading]}</th>`)}
          ${columns.map(({ name }) => html`<th scope="col" class="case" title="${name}"><span>${name}</span></th>`)}
        </tr>
      </thead>
      <tbody>${rows.map((row) => resultRow(row, approximate, view))}</tbody>
    </table>
  </div>`;
}

function groupRow(columns: readonly MatrixColumn[], view: View): HtmlContent {
  const starts = columns.flatMap(({ group }, index) => (group === columns[index - 1]?.group ? [] : [index]));
  if (starts.length < 2) return undefined;
  const headings = starts.map((start, index) => {
    const name = columns[start]?.group ?? reportMessages(view).samples;
    const span = (starts[index + 1] ?? columns.length) - start;
    return html`<th class="group" colspan="${span}" title="${name}">${name}</th>`;
  });
  return html`<tr class="groups"><td colspan="${RESULT_HEADINGS.length}"></td>${headings}</tr>`;
}

function resultRow({ result, runs }: MatrixRow, approximate: boolean, view: View): Markup {
  const { limits, final } = result;
  const { score, maxScore } = final ?? result;
  const override = final?.overridden && html` <small>${classMessages(view).override}</small>`;
  const remark = remarkOf(result, view);
  const figure = (value: number, limit: number, format: (value: number) => string): Markup => {
    if (!hasFigures(result)) return html`<td class="figure">–</td>`;
    return html`<td class="figure${isNearLimit(value, limit) && ' near'}">${approximate && '~'}${format(value)}</td>`;
  };
  return html`<tr>
    <th scope="row" class="name" title="${result.solution}"><span>${nameOf(result)}</span></th>
    <td class="verdict">${resultBadge(result, view)}${remark && html` <small>${remark}</small>`}</td>
    <td class="figure">${score === null ? '–' : html`${score}<small>/${maxScore}</small>`}${override}</td>
    ${figure(result.cpuMs, limits.cpuMs, formatTime)}
    ${figure(result.memoryBytes, limits.memoryBytes, formatBytes)}
    ${runs.map((run) => caseCell(run, result))}
  </tr>`;
}

/** A cell is one element, because a class has thousands. The style sheet shows the figures that the reader chose. */
function caseCell(run: CaseResult | undefined, result: Result): Markup {
  if (!run) return html`<td></td>`;
  const sign = CASE_SIGNS[run.verdict] ?? run.verdict;
  const tone = toneOf(run, result);
  if (!wasMeasured(run)) return html`<td class="run ${tone}">${sign}</td>`;
  const { limits } = result;
  const near = isNearLimit(run.cpuMs, limits.cpuMs) || isNearLimit(run.memoryBytes, limits.memoryBytes);
  const time = Math.round(run.cpuMs) < 1000 ? `${Math.round(run.cpuMs)} ms` : `${(run.cpuMs / 1000).toFixed(1)} s`;
  const megabytes = Math.round(run.memoryBytes / MB);
  return html`<td class="run ${tone}${near && ' near'}" data-t="${time}" data-m="${megabytes}">${sign}</td>`;
}
