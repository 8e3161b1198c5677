import { type Matrix, wasMeasured } from '../matrix.ts';

/** Differences in time below this are measurement noise. */
const FLOOR_MS = 1;
const PLOT_HEIGHT = 230;
const MARGIN = { top: 16, right: 8, bottom: 28, left: 52 };
const HEADROOM = 1.5;

/** Positions in pixels. Cases run from left to right, and time runs upwards on a log scale. */
export interface Scale {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly height: number;
  readonly decadesMs: readonly number[];
  readonly x: (column: number) => number;
  readonly y: (cpuMs: number) => number;
}

/** The scale comes from all the rows, so that the axes do not move while the reader filters. */
export function scaleOf({ columns, rows }: Matrix, width: number): Scale {
  const times = rows.flatMap(({ result, runs }) => [
    result.limits.cpuMs,
    ...runs.filter(wasMeasured).map(({ cpuMs }) => cpuMs),
  ]);
  const low = Math.floor(logOf(times.reduce((least, time) => Math.min(least, time), Number.MAX_VALUE)));
  const high = Math.max(low + 1, logOf(times.reduce((most, time) => Math.max(most, time), 0)) + Math.log10(HEADROOM));
  const right = width - MARGIN.right;
  const bottom = MARGIN.top + PLOT_HEIGHT;
  const step = (right - MARGIN.left) / columns.length;
  return {
    left: MARGIN.left,
    right,
    bottom,
    height: bottom + MARGIN.bottom,
    decadesMs: Array.from({ length: Math.floor(high) - low + 1 }, (_, index) => 10 ** (low + index)),
    x: (column) => Math.round(MARGIN.left + (column + 0.5) * step),
    y: (cpuMs) => Math.round(bottom - (PLOT_HEIGHT * (logOf(cpuMs) - low)) / (high - low)),
  };
}

function logOf(cpuMs: number): number {
  return Math.log10(Math.max(FLOOR_MS, cpuMs));
}
