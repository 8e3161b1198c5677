import type { Limits } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';

/** A problem's limits after the language's allowance, and then the time scale. */
export function limitsFor(limits: Limits, language: string, { allowances, timeScale }: Settings): Limits {
  const { timeFactor = 1, extraMs = 0, memoryFactor = 1, extraBytes = 0 } = allowances[language] ?? {};
  return {
    cpuMs: Math.max(1, Math.round((limits.cpuMs * timeFactor + extraMs) * timeScale)),
    memoryBytes: Math.round(limits.memoryBytes * memoryFactor + extraBytes),
    outputBytes: limits.outputBytes,
  };
}
