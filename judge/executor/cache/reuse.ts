import { type Execution, mayHaveBeenKilled } from '../../model/execution.ts';
import { judgeRun, type RunFacts, wallLimitMs } from '../../model/judge-run.ts';
import type { Limits } from '../../model/problem.ts';
import { overrunFactor } from '../executor.ts';

type Facts = RunFacts & Pick<Execution, 'alone'>;

/** Below this share of a time limit, another run would pass too. */
const SAFE_SHARE = 0.9;

/** A run is not stored if the machine, and not the program, may have decided how it ended. */
export function isWorthKeeping(facts: RunFacts): boolean {
  return facts.stoppedFor !== 'wall' && !mayHaveBeenKilled(facts);
}

/** Whether a new run under these limits would get the verdict that these facts get. Only the time limit may differ. */
export function givesSameVerdict(facts: Facts, limits: Limits): boolean {
  const wasCutOff = facts.stoppedFor === 'cpu';
  const isFarOver = facts.cpuMs >= limits.cpuMs * overrunFactor(wasCutOff && facts.alone);
  if (isFarOver) return judgeRun(limits, facts)?.verdict === 'TLE';
  return !wasCutOff && facts.cpuMs <= limits.cpuMs * SAFE_SHARE && facts.wallMs <= wallLimitMs(limits) * SAFE_SHARE;
}
