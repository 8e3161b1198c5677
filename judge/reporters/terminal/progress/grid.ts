import { expectationOf } from '../../../model/report/result.ts';
import { titleOf } from '../../shared/outline.ts';
import { plainText } from '../../shared/plain-text.ts';
import { verdictLabel } from '../../shared/view.ts';
import { casesPerMarkFor, mergeMarks, paintMarks } from '../marks.ts';
import { dim, EXPECTATION_STYLES, good, strong, type TerminalStyle, warning } from '../style.ts';
import { padEnd, shortenEnd, shortenMiddle, widest, widthOf } from '../width.ts';
import type { ProgressRow, ProgressState } from './state.ts';

const MAX_ROWS = 16;
const BAR_WIDTH = 20;
const NAME_SHARE = 0.4;
/** With less time left than this, an estimate is not useful. */
const MIN_TIME_LEFT_MS = 5000;

/** Draws one frame of the live display, no taller than `height`. */
export function gridLines(state: ProgressState, nowMs: number, height: number, style: TerminalStyle): string[] {
  const rows = state.rows(Math.min(MAX_ROWS, height - 1));
  const nameWidth = Math.min(widest(rows.map(labelOf)), Math.floor(style.columns * NAME_SHARE));
  return [...rows.map((row) => rowLine(row, nameWidth, style)), statusLine(state, nowMs, style)];
}

export function timeLeftText(state: ProgressState, nowMs: number): string | undefined {
  const timeLeftMs = state.timeLeftMs(nowMs) ?? 0;
  return timeLeftMs < MIN_TIME_LEFT_MS ? undefined : `about ${roughTime(timeLeftMs)} left`;
}

function rowLine(row: ProgressRow, nameWidth: number, style: TerminalStyle): string {
  const { result, marks, activity } = row;
  // Until the solution has a verdict, it is not known whether a failure is the expected one.
  const { symbol, paint } = result ? EXPECTATION_STYLES[expectationOf(result)] : { symbol: ' ', paint: warning };
  const name = padEnd(shortenMiddle(labelOf(row), nameWidth), nameWidth);
  // The width is fixed for the whole run, so that the marks stay in place. Only the longest verdict name is cut.
  const verdictWidth = Math.max(widthOf(verdictLabel('SKIP', style)), widthOf(verdictLabel('MLE', style)));
  const label = result ? shortenEnd(verdictLabel(result.verdict, style), verdictWidth) : '';
  const verdict = strong(paint(padEnd(label, verdictWidth), style), style);
  const room = style.columns - (4 + nameWidth + 2 + verdictWidth + 1) - 1;
  const cells = activity
    ? dim(shortenEnd(activity, room), style)
    : paintMarks(mergeMarks(marks, casesPerMarkFor(marks.length, room)), paint, style);
  return `  ${paint(symbol, style)} ${name}  ${verdict} ${cells}`;
}

function labelOf({ planned }: ProgressRow): string {
  return plainText(titleOf(planned).replace(/^solutions\//, ''));
}

export function statusText(state: ProgressState, nowMs: number): string {
  const { casesDone, caseCount, solutionsDone, plan } = state;
  const parts = [
    `${casesDone}/${caseCount} cases`,
    `${solutionsDone}/${plan.length} solutions`,
    timeLeftText(state, nowMs),
  ].filter(Boolean);
  return parts.join(' · ');
}

function statusLine(state: ProgressState, nowMs: number, style: TerminalStyle): string {
  const { casesDone, caseCount } = state;
  const text = shortenEnd(statusText(state, nowMs), style.columns - 3);
  const barWidth = Math.min(BAR_WIDTH, style.columns - text.length - 5);
  if (barWidth < 1) return `  ${text}`;
  const filled = Math.floor((barWidth * casesDone) / Math.max(1, caseCount));
  return `  ${good('━'.repeat(filled), style)}${dim('─'.repeat(barWidth - filled), style)}  ${text}`;
}

function roughTime(ms: number): string {
  const seconds = 5 * Math.round(ms / 5000);
  return seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}
