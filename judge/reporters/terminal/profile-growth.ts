import {
  type NamedGrowth,
  type ProfileReport,
  slowestBySize,
  type Timing,
  type UndecidedGrowth,
} from '../../model/commands/profile.ts';
import { counted, formatTime } from '../../model/units.ts';
import { plainText } from '../shared/plain-text.ts';
import { bad, dim, type TerminalStyle } from './style.ts';
import { padEnd, padStart, shortenEnd, widest, wrap } from './width.ts';

const MAX_ROWS = 12;
const BAR_WIDTH = 30;
const NAME_WIDTH = 24;
const SIZES = { 'first-number': "the input's first number", length: "the input's length in bytes" };
const MODELS: Readonly<Record<NamedGrowth['model'], string>> = {
  n: 'like n or n log n, which timings cannot tell apart',
  'n^2': 'like n^2',
  'n^3': 'like n^3',
  exponential: 'exponentially',
};
const REASONS: Readonly<Record<UndecidedGrowth['reason'], string>> = {
  'too-fast': 'All sizes take about the same time, so there is no growth to measure.',
  'too-few-sizes': 'It takes three sizes that finish, and that are clearly slower than the fastest. Add such cases.',
  unexplained: 'The sizes do not explain the times, so something else in the input matters, or the machine is busy.',
  ambiguous: 'The times fit no single one of n, n^2, n^3 and exponential. A wider range of sizes may help.',
};
const WAITING =
  'The program was waiting, not computing, when the clock stopped it. Look for a sleep, a timer or a lock that never ends.';
const UNITS = [
  ['year', 365 * 86_400_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function growthLines(report: ProfileReport, style: TerminalStyle): string[] {
  const { growth, sizeBy, timings, casesNotRun, limitMs } = report;
  const skipped = casesNotRun > 0 ? ` To save time, the judge left out ${counted(casesNotRun, 'case')}.` : '';
  const finding = growth.model
    ? describeGrowth(growth, limitMs)
    : ['The cases cannot decide how the time grows.', REASONS[growth.reason]];
  return [
    ...wrap(`n is ${SIZES[sizeBy]}. Each row is the slowest case of its size.${skipped}`, style.columns),
    '',
    ...chartLines(slowestBySize(timings), style),
    '',
    ...(timings.some(({ ending }) => ending === 'waiting') ? wrap(WAITING, style.columns) : []),
    ...finding.flatMap((sentence) => wrap(sentence, style.columns)),
  ];
}

function describeGrowth({ model, factor, estimates, isLowerBound }: NamedGrowth, limitMs: number): string[] {
  const step = model === 'exponential' ? 'for each step of n' : 'when n doubles';
  const needs = estimates.map(({ n, cpuMs }) => `n = ${n} would take ${roughTime(cpuMs, isLowerBound)}`).join(', and ');
  return [
    `The time grows ${MODELS[model]}: about ${factor} times ${step}.`,
    `At that rate, ${needs}. The limit is ${formatTime(limitMs)}.`,
  ];
}

function roughTime(ms: number | null, isLowerBound: boolean): string {
  if (ms === null) return 'over a thousand years';
  const round = (amount: number): number => Number(amount.toPrecision(2));
  const unit = UNITS.find(([, length]) => ms >= 2 * length);
  const time = unit ? counted(round(ms / unit[1]), unit[0]) : formatTime(round(ms));
  return `${isLowerBound ? 'at least' : 'about'} ${time}`;
}

function chartLines(points: readonly Timing[], style: TerminalStyle): string[] {
  const rows = chooseRows(points);
  const longestMs = Math.max(1, ...rows.map(({ cpuMs }) => cpuMs));
  const sizeWidth = widest(rows.map(({ n }) => String(n)));
  const barWidth = Math.max(5, Math.min(BAR_WIDTH, style.columns - sizeWidth - NAME_WIDTH - 30));
  return rows.map(({ n, cpuMs, ending, case: name }) => {
    const bar = padEnd('█'.repeat(Math.round((barWidth * cpuMs) / longestMs)) || '▏', barWidth);
    const time = padStart(`${ending === 'timed-out' ? '> ' : ''}${formatTime(cpuMs)}`, 9);
    const label = dim(shortenEnd(plainText(name), NAME_WIDTH), style);
    const note = ending === 'finished' ? '' : bad(` ${ending.replace('-', ' ')}`, style);
    return `n = ${padStart(String(n), sizeWidth)}  ${bar} ${time}  ${label}${note}`;
  });
}

/** Keeps the largest sizes, which tell the most, and an even choice of the others. */
function chooseRows(points: readonly Timing[]): readonly Timing[] {
  if (points.length <= MAX_ROWS) return points;
  const half = MAX_ROWS / 2;
  const stride = Math.ceil((points.length - half) / half);
  return points.filter((_, index) => index >= points.length - half || index % stride === 0);
}
