import { allowanceFor } from '../../grading/limits.ts';
import type { NoAllowance } from '../../model/problem.ts';
import type { Settings } from '../../model/settings.ts';

/** What one solution needs for its slowest case. */
export interface Timing {
  readonly solution: string;
  readonly language: string;
  readonly caseName: string;
  readonly neededMs: number;
  /** True if the solution was stopped at `neededMs`, so it needs more time than that. */
  readonly isCutOff: boolean;
}

/** The limit is at least this many times what an accepted solution needs. */
export const FAST_MARGIN = 2;
/** A solution that is meant to be too slow needs at least this many times the limit. */
export const SLOW_MARGIN = 1.5;

/** A suggested limit has a larger margin, so that it still holds at the next measurement. */
const SUGGESTED_MARGIN = 3;
const USUAL_LEAST_MS = 1000;
const ROUND_MS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 45, 60].map(
  (seconds) => seconds * 1000,
);

/** Returns the limit to suggest when only the accepted solutions are considered. */
export function comfortableLimitMs(fast: readonly Timing[], settings: Settings, limits: NoAllowance): number {
  const neededMs = fast.map((timing) => limitGiving(timing, SUGGESTED_MARGIN, settings, limits));
  const leastMs = Math.max(USUAL_LEAST_MS, ...neededMs);
  return ROUND_MS.find((ms) => ms >= leastMs) ?? Math.ceil(leastMs / 1000) * 1000;
}

/** Returns a round limit with both margins: `comfortableLimitMs` if it fits, or else the middle of the valid range. */
export function suggestLimitMs(
  fast: readonly Timing[],
  slow: readonly Timing[],
  settings: Settings,
  limits: NoAllowance = {},
): number | undefined {
  if (fast.length === 0) return undefined;
  const leastMs = Math.max(...fast.map((timing) => limitGiving(timing, FAST_MARGIN, settings, limits)));
  const mostMs = Math.min(...slow.map((timing) => limitGiving(timing, 1 / SLOW_MARGIN, settings, limits)));
  const comfortableMs = comfortableLimitMs(fast, settings, limits);
  if (comfortableMs <= mostMs) return comfortableMs;
  const fitting = ROUND_MS.filter((ms) => ms >= leastMs && ms <= mostMs);
  const middleMs = Math.round((Math.max(0, leastMs) + mostMs) / 2);
  return fitting[Math.floor(fitting.length / 2)] ?? (leastMs <= mostMs && middleMs > 0 ? middleMs : undefined);
}

/** The problem's limit under which the solution gets `factor` times what it needs: the inverse of `limitsFor`. */
function limitGiving({ neededMs, language }: Timing, factor: number, settings: Settings, limits: NoAllowance): number {
  const { timeFactor, extraMs } = allowanceFor(limits, language, settings);
  return ((neededMs * factor) / settings.timeScale - extraMs) / timeFactor;
}
