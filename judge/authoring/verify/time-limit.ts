import { limitsFor } from '../../grading/limits.ts';
import { checkOf, unchecked, type VerifyCheck, type VerifyFinding } from '../../model/commands/verify.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { Solution } from '../../model/problem.ts';
import type { Result } from '../../model/report/report.ts';
import { formatTime } from '../../model/units.ts';
import type { Inspection } from './inspection.ts';
import { comfortableLimitMs, FAST_MARGIN, SLOW_MARGIN, suggestLimitMs, type Timing } from './margins.ts';
import { slowerOf, timeSolution } from './timing.ts';

/** How far past its limit a solution is run. */
const STRETCH = 2;

/** Only a solution that must get AC, or must get TLE, binds the limit. */
export async function checkTimeLimit(
  inspection: Inspection,
  solutions: readonly Solution[],
  results: readonly Result[],
): Promise<VerifyCheck> {
  const { problem, session, blame } = inspection;
  const { settings } = session;
  const limitMsOf = (language: string, cpuMs = problem.limits.cpuMs): number =>
    limitsFor({ ...problem.limits, cpuMs }, language, settings).cpuMs;
  const findings: VerifyFinding[] = [];

  const timeThoseExpecting = async (
    verdict: 'AC' | 'TLE',
    stretchOf: (language: string) => number,
  ): Promise<Timing[]> => {
    const timings = solutions.map(async (solution) => {
      const result = results.find((one) => one.solution === solution.path);
      if (result?.verdict !== 'AC' && result?.verdict !== 'TLE') return [];
      if (!solution.expected.includes(verdict) || solution.expected.includes(verdict === 'AC' ? 'TLE' : 'AC'))
        return [];
      return timeSolution(inspection, { solution, result }, stretchOf(solution.language)).catch((error) => {
        findings.push({ ...blame(messageOf(error)), solution: solution.path });
        return [];
      });
    });
    return (await Promise.all(timings)).flat();
  };

  const fast = await timeThoseExpecting('AC', () => STRETCH);
  // Far enough to vouch for a higher limit too, should that be the one to suggest.
  const comfortableMs = comfortableLimitMs(
    fast.filter(({ isCutOff }) => !isCutOff),
    settings,
    problem.limits,
  );
  const slow = await timeThoseExpecting('TLE', (language) =>
    Math.max(STRETCH, (STRETCH * limitMsOf(language, comfortableMs)) / limitMsOf(language)),
  );
  if (fast.length === 0 && slow.length === 0 && findings.length === 0) {
    return unchecked('time', 'no solution that must get AC or TLE could be timed');
  }

  const warn = (timing: Timing, rule: string): void => {
    const message = `thin margin: it needs ${timeOf(timing)} of its ${formatTime(limitMsOf(timing.language))}. ${rule}`;
    findings.push({ state: 'warning', solution: timing.solution, cases: [timing.caseName], message });
  };
  for (const timing of fast) {
    if (timing.neededMs * FAST_MARGIN > limitMsOf(timing.language))
      warn(timing, `An AC should have ${FAST_MARGIN} × its time`);
  }
  for (const timing of slow) {
    if (timing.neededMs < limitMsOf(timing.language) * SLOW_MARGIN)
      warn(timing, `A TLE should need ${SLOW_MARGIN} × its limit`);
  }

  const isMeasured = fast.length > 0 && !fast.some(({ isCutOff }) => isCutOff);
  const suggestedMs = isMeasured ? suggestLimitMs(fast, slow, settings, problem.limits) : undefined;
  const advice = suggestedMs ? `suggested ${formatTime(suggestedMs)}` : isMeasured && 'no limit has both margins';
  const summary = [`limit ${formatTime(problem.limits.cpuMs)}`, ...extremesOf(fast, slow), advice].filter(Boolean);
  return { ...checkOf('time', summary.join(', '), findings), suggestedMs };
}

function extremesOf(fast: readonly Timing[], slow: readonly Timing[]): string[] {
  const [fastestTle] = slow.toSorted((a, b) => a.neededMs - b.neededMs);
  return [
    ...(fast.length > 0 ? [`slowest AC ${timeOf(fast.reduce(slowerOf))}`] : []),
    ...(fastestTle ? [`fastest TLE ${timeOf(fastestTle)}`] : []),
  ];
}

function timeOf({ neededMs, isCutOff }: Timing): string {
  return `${isCutOff ? 'over ' : ''}${formatTime(neededMs)}`;
}
