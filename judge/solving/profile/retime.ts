import type { Growth, Timing } from '../../model/commands/profile.ts';
import { sum } from '../../model/score.ts';
import { fitGrowth } from './growth.ts';

type Timer = (caseName: string) => Promise<Pick<Timing, 'cpuMs' | 'ending'>>;

const MAX_ROUNDS = 3;
const BUDGET_MS = 30_000;

/**
 * Fits the growth, and times the finished cases again while noise may be what hides it. Load only adds time, so the
 * least time of a case is kept. A round takes all cases or none, because lowering only some would bend the curve.
 */
export async function fitWithRetiming(
  first: readonly Timing[],
  largestN: number,
  timer: Timer,
): Promise<{ growth: Growth; timings: Timing[] }> {
  const timings = [...first];
  const finished = first.filter(({ ending }) => ending === 'finished');
  const hasSizes = new Set(finished.map(({ n }) => n)).size >= 3;
  const rounds = hasSizes ? Math.min(MAX_ROUNDS, BUDGET_MS / sum(finished.map(({ cpuMs }) => cpuMs))) : 0;
  let growth = fitGrowth(timings, largestN);
  for (let round = 1; round <= rounds && growth.model === null && growth.reason !== 'too-fast'; round++) {
    for (const [index, timing] of timings.entries()) {
      if (timing.ending !== 'finished') continue;
      const { cpuMs, ending } = await timer(timing.case);
      if (ending === 'finished' && cpuMs < timing.cpuMs) timings[index] = { ...timing, cpuMs };
    }
    growth = fitGrowth(timings, largestN);
  }
  return { growth, timings };
}
