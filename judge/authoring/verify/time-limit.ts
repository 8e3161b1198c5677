import { limitsFor } from '../../grading/limits.ts';
import { withProblemTools } from '../../grading/problem-programs/tools.ts';
import { MessageError } from '../../messages/error.ts';
import { checkOf, unchecked, type VerifyCheck, type VerifyFinding } from '../../model/commands/verify.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { Solution } from '../../model/problem.ts';
import type { CaseResult, Result } from '../../model/report/report.ts';
import { formatTime } from '../../model/units.ts';
import type { VerifyContext } from './context.ts';
import { comfortableLimitMs, FAST_MARGIN, SLOW_MARGIN, suggestLimitMs, type Timing } from './margins.ts';

/** A solution that got TLE runs again with this many times its limit. */
const STRETCH = 2;

/** Checks the time limit's margins. Only solutions that must get AC, or must get TLE, are considered. */
export async function checkTimeLimit(
  context: VerifyContext,
  solutions: readonly Solution[],
  results: readonly Result[],
): Promise<VerifyCheck> {
  const { problem, session, classifyFailure } = context;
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
      if (result?.verdict !== verdict && result?.verdict !== 'TLE') return [];
      if (!solution.expected.includes(verdict) || solution.expected.includes(verdict === 'AC' ? 'TLE' : 'AC'))
        return [];
      return timeSolution(context, { solution, result }, stretchOf(solution.language)).catch((error) => {
        findings.push({ ...classifyFailure(messageOf(error)), solution: solution.path });
        return [];
      });
    });
    return (await Promise.all(timings)).flat();
  };

  const fast = await timeThoseExpecting('AC', () => STRETCH);
  const measured = fast.filter(({ isCutOff }) => !isCutOff);
  // Slow solutions run long enough to check a higher limit too, in case that limit is suggested.
  const comfortableMs = comfortableLimitMs(measured, settings, problem.limits);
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

/**
 * Times a solution. After a TLE, it runs again with `stretch` times the limit. It has no timing if it then fails in
 * another way that is expected, because its time decides nothing. A judge error makes this reject.
 */
async function timeSolution(
  { problem, session, cases }: VerifyContext,
  { solution, result }: { solution: Solution; result: Result },
  stretch: number,
): Promise<Timing[]> {
  const { path, language, expected } = solution;
  const timingOf = (run: CaseResult): Timing => {
    return { solution: path, language, caseName: run.name, neededMs: neededMs(run), isCutOff: false };
  };
  let slowest = result.cases.map(timingOf).reduce(slowerOf);
  if (result.verdict !== 'TLE') return [slowest];

  const settings = { ...session.settings, timeScale: session.settings.timeScale * stretch };
  const { cpuMs: boundMs } = limitsFor(problem.limits, language, settings);
  const untimed = ['TLE', 'SKIP'].flatMap((verdict) => cases.filter((_, at) => result.cases[at]?.verdict === verdict));
  return withProblemTools(problem, { ...session, settings }, async ({ build }) => {
    const built = await build(solution);
    if ('compileError' in built) throw new MessageError(built.compileError);
    for (const testCase of untimed) {
      const run = await built.judge(testCase);
      if (run.verdict === 'JE') throw new Error(run.message);
      if (run.verdict === 'TLE') return [{ ...timingOf(run), neededMs: boundMs, isCutOff: true }];
      if (expected.includes('TLE') && expected.some((verdict) => verdict === run.verdict)) return [];
      slowest = slowerOf(slowest, timingOf(run));
    }
    return [slowest];
  });
}

function slowerOf(a: Timing, b: Timing): Timing {
  return b.neededMs > a.neededMs ? b : a;
}

/** The smallest time limit that the run would pass. If the program sleeps, `wallLimitMs` decides. */
function neededMs({ cpuMs, wallMs }: CaseResult): number {
  return Math.max(cpuMs, (wallMs - 1000) / 2);
}
