import { type Growth, type NamedGrowth, slowestBySize, type Timing } from '../../model/commands/profile.ts';
import { sum } from '../../model/score.ts';
import { errorOf, type Fit, fitShape, predictMs, SHAPES } from './curves.ts';

const POWERS = { 1: 'n', 2: 'n^2', 3: 'n^3' } as const;
const MIN_CLEAR_SIZES = 3;
/** Errors are logarithms of ratios: timings are trusted to about 10%, and a curve that misses by 40% explains nothing. */
const MIN_NOISE = 0.1;
const MAX_NOISE = 0.35;
/** Caches and logarithms raise a measured power a little, and a compiler that warms up lowers it. */
const POWER_TOLERANCE = 0.36;
const TOO_FEW_SIZES: Growth = { model: null, reason: 'too-few-sizes' };
const THOUSAND_YEARS_MS = 3.2e13;

/** Names how time grows with size. `largestN` is the size of the problem's largest case, which may not have run. */
export function fitGrowth(timings: readonly Timing[], largestN: number): Growth {
  const points = slowestBySize(timings).filter(({ ending }) => ending === 'finished' || ending === 'timed-out');
  const finished = points.filter(({ ending }) => ending === 'finished');
  const timedOut = points.filter(({ ending }) => ending === 'timed-out');
  const fastestMs = Math.min(...finished.map(({ cpuMs }) => cpuMs));
  const clear = finished.filter(({ cpuMs }) => cpuMs > 1.5 * fastestMs + 15);
  const rises = clear.some(({ cpuMs }) => cpuMs > 3 * fastestMs + 30);
  const largest = finished.at(-1);
  if (!rises && timedOut.length === 0 && finished.length > MIN_CLEAR_SIZES) return { model: null, reason: 'too-fast' };
  if (!rises || !largest || clear.length + timedOut.length < MIN_CLEAR_SIZES) return TOO_FEW_SIZES;

  const fits = SHAPES.map((shape) => fitShape(shape, points, largest, fastestMs));
  const best = fits.reduce((a, b) => (b.error < a.error ? b : a));
  // The many cases that take only the start-up time fit every curve, and must not hide a bad fit of the others.
  const telling = points.filter((point) => clear.includes(point) || Math.abs(errorOf(best, point)) > 2 * MAX_NOISE);
  const noise = Math.sqrt(sum(telling.map((point) => errorOf(best, point) ** 2)) / (telling.length - 1));
  if (noise > MAX_NOISE) return { model: null, reason: 'unexplained' };

  const plausible = fits.filter(({ error }) => error <= best.error + (2 * Math.max(MIN_NOISE, noise)) ** 2);
  const model = nameModel(best, plausible);
  const isExponential = model === 'exponential';
  // Two times and a time-out can show that no power is steep enough, but not which power it is.
  if (!isExponential && clear.length < MIN_CLEAR_SIZES) return TOO_FEW_SIZES;
  if (!model) return { model: null, reason: 'ambiguous' };
  const unfinished = [...timedOut.map(({ n }) => n), largestN].filter((n) => n > largest.n);
  const sizes = unfinished.length > 0 ? new Set(unfinished) : [isExponential ? largest.n + 1 : 2 * largest.n];
  // Far from the cases, a small error in the measured power would outweigh all else, so the whole power is used.
  const curve = isExponential ? best : { ...best, rate: Math.round(best.rate) };
  const estimates = [...sizes].map((n) => {
    const bounds = timedOut.filter((point) => point.n <= n).map(({ cpuMs }) => cpuMs);
    const cpuMs = Math.max(predictMs(curve, n), ...bounds);
    return { n, cpuMs: cpuMs < THOUSAND_YEARS_MS ? Math.round(cpuMs) : null };
  });
  const factor = Number((isExponential ? curve.rate : 2 ** curve.rate).toPrecision(2));
  const isLowerBound = timedOut.some(({ n, cpuMs }) => predictMs(curve, n) < 1.2 * cpuMs);
  return { model, factor, startUpMs: Math.round(best.startUpMs), estimates, isLowerBound };
}

/** A model is named only if no curve of another model fits nearly as well. */
function nameModel(best: Fit, plausible: readonly Fit[]): NamedGrowth['model'] | undefined {
  if (plausible.some(({ kind }) => kind !== best.kind)) return undefined;
  if (best.kind === 'exponential') return 'exponential';
  const power = Math.round(best.rate);
  const isClear = plausible.every(({ rate }) => Math.abs(rate - power) < 0.75);
  return isClear && Math.abs(best.rate - power) < POWER_TOLERANCE ? POWERS[power as keyof typeof POWERS] : undefined;
}
