import { TIME } from '../../../workspace/yaml/quantities.ts';
import { readAmount } from '../../flag-values.ts';

/** A timer that is set for longer than this fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Reads how long a search may take. */
export function readDurationMs(flag: string, text: string): number {
  const measure = { ...TIME, bare: { ...TIME.bare, most: Infinity }, examples: '30s or 5min' };
  return Math.min(LONGEST_TIMER_MS, readAmount(flag, text, measure));
}
