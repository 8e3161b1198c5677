import type { Limits, ProblemLimits } from '../model/problem.ts';
import type { Allowance, Settings } from '../model/settings.ts';

/** A problem's limits after the language's allowance, and then the time scale. */
export function limitsFor(limits: ProblemLimits, language: string, settings: Settings): Limits {
  const { timeFactor, extraMs, memoryFactor, extraBytes } = allowanceFor(limits, language, settings);
  return {
    cpuMs: Math.max(1, Math.round((limits.cpuMs * timeFactor + extraMs) * settings.timeScale)),
    memoryBytes: Math.round(limits.memoryBytes * memoryFactor + extraBytes),
    outputBytes: limits.outputBytes,
  };
}

/** The language's allowance, without the parts that the problem's limits rule out. */
export function allowanceFor(limits: Partial<ProblemLimits>, language: string, { allowances }: Settings): Allowance {
  const allowance = allowances[language] ?? limits.allowances?.[language];
  const time = limits.noExtraTime ? undefined : allowance;
  const memory = limits.noExtraMemory ? undefined : allowance;
  return {
    timeFactor: time?.timeFactor ?? 1,
    extraMs: time?.extraMs ?? 0,
    memoryFactor: memory?.memoryFactor ?? 1,
    extraBytes: memory?.extraBytes ?? 0,
  };
}
