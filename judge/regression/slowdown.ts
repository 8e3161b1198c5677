import type { CheckedSolution, Slowdown } from '../model/commands/check.ts';
import { NOISE } from '../model/report/compare.ts';
import { type CasePair, matchCases } from '../model/report/match-cases.ts';

/** Times one case of one version, alone and without the cache. Returns undefined if the case did not pass. */
export type CaseTimer = (version: keyof CasePair, caseName: string) => Promise<number | undefined>;

const ROUNDS = 3;
const MAX_SUSPECTS = 3;

/** Times slower cases again, alternating the versions. Returns a confirmed slowdown that blocks, or else the first. */
export async function confirmSlowdown(
  { before, result }: CheckedSolution,
  timer: CaseTimer,
  maxFactor = Number.POSITIVE_INFINITY,
): Promise<Slowdown | undefined> {
  const isSlower = (beforeMs: number, afterMs: number): boolean =>
    afterMs - beforeMs >= NOISE.ms && afterMs >= beforeMs * Math.min(NOISE.factor, maxFactor);
  const factorOf = (pair: CasePair): number => pair.after.cpuMs / Math.max(1, pair.before.cpuMs);
  const suspects = matchCases(before?.cases ?? [], result.cases)
    .filter((pair) => pair.before.verdict === 'AC' && pair.after.verdict === 'AC')
    .filter((pair) => isSlower(pair.before.cpuMs, pair.after.cpuMs))
    .sort((a, b) => factorOf(b) - factorOf(a));

  let warning: Slowdown | undefined;
  for (const pair of suspects.slice(0, MAX_SUSPECTS)) {
    if (warning && factorOf(pair) <= maxFactor) break;
    // Load on the machine can only add time, so the smallest time is the most accurate.
    const least = { before: pair.before.cpuMs, after: pair.after.cpuMs };
    for (let round = 0; round < ROUNDS && (round === 0 || isSlower(least.before, least.after)); round++) {
      for (const version of ['before', 'after'] as const) {
        const ms = (await timer(version, pair[version].name)) ?? least[version];
        least[version] = round === 0 ? ms : Math.min(ms, least[version]);
      }
    }
    if (!isSlower(least.before, least.after)) continue;
    const blocks = least.after > least.before * maxFactor;
    const slowdown = { caseName: pair.after.name, beforeMs: least.before, afterMs: least.after, blocks };
    if (blocks) return slowdown;
    warning ??= slowdown;
  }
  return warning;
}
