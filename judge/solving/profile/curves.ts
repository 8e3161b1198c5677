import type { Timing } from '../../model/commands/profile.ts';

export type Point = Pick<Timing, 'n' | 'cpuMs' | 'ending'>;

/** The work is n to the power of `rate`, or `rate` to the power of n. */
export interface Shape {
  readonly kind: 'power' | 'exponential';
  readonly rate: number;
}

/** A time of `startUpMs`, plus work of this shape that takes `workMs` at the size `n`. */
export interface Curve extends Shape {
  readonly startUpMs: number;
  readonly n: number;
  readonly workMs: number;
}

export interface Fit extends Curve {
  /** The sum of the squares of the points' errors. */
  readonly error: number;
}

/** This is added to both times before they are compared, so that 1 ms against 3 ms is no large error. */
const JITTER_MS = 10;

const SCALES = steps(-0.8, 0.8, 33)
  .sort((a, b) => Math.abs(a) - Math.abs(b))
  .map(Math.exp);

export const SHAPES: readonly Shape[] = [
  ...steps(0.25, 6, 116).map((rate): Shape => ({ kind: 'power', rate })),
  ...steps(Math.log(1.15), Math.log(200), 130).map((log): Shape => ({ kind: 'exponential', rate: Math.exp(log) })),
];

export function predictMs({ kind, rate, startUpMs, workMs, n: known }: Curve, n: number): number {
  return startUpMs + workMs * (kind === 'power' ? (n / known) ** rate : rate ** (n - known));
}

/** The logarithm of a ratio, because noise multiplies a time. A timed-out point agrees with any longer time. */
export function errorOf(curve: Curve, { n, cpuMs, ending }: Point): number {
  const error = Math.log((cpuMs + JITTER_MS) / (predictMs(curve, n) + JITTER_MS));
  return ending === 'timed-out' ? Math.max(0, error) : error;
}

/** Searches for the start-up time and the scale that bring a shape nearest to the points. */
export function fitShape({ kind, rate }: Shape, points: readonly Point[], largest: Point, fastestMs: number): Fit {
  let best: Fit = { kind, rate, startUpMs: 0, n: largest.n, workMs: 0, error: Infinity };
  // Likely scales and large sizes come first, so that most curves are dropped after a point or two.
  const largestFirst = points.toReversed();
  for (const startUpMs of steps(0, 1.5 * fastestMs, 16)) {
    for (const scale of SCALES) {
      const curve = { kind, rate, startUpMs, n: largest.n, workMs: Math.max(1, largest.cpuMs - startUpMs) * scale };
      let error = 0;
      for (const point of largestFirst) {
        error += errorOf(curve, point) ** 2;
        if (error >= best.error) break;
      }
      if (error < best.error) best = { ...curve, error };
    }
  }
  return best;
}

function steps(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => from + ((to - from) * index) / (count - 1));
}
