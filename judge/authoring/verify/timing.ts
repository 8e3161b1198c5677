import { limitsFor } from '../../grading/limits.ts';
import { withProblemTools } from '../../grading/problem-programs/tools.ts';
import type { Solution } from '../../model/problem.ts';
import type { CaseResult, Result } from '../../model/report/report.ts';
import type { Inspection } from './inspection.ts';
import type { Timing } from './margins.ts';

/** One that was stopped at its limit runs again, up to `stretch` times that. Rejects on a JE. */
export async function timeSolution(
  { problem, session, cases }: Inspection,
  { solution, result }: { solution: Solution; result: Result },
  stretch: number,
): Promise<Timing> {
  const { path, language } = solution;
  const timingOf = (run: CaseResult): Timing => {
    return { solution: path, language, caseName: run.name, neededMs: neededMs(run), isCutOff: false };
  };
  let slowest = result.cases.map(timingOf).reduce(slowerOf);
  if (result.verdict !== 'TLE') return slowest;

  const settings = { ...session.settings, timeScale: session.settings.timeScale * stretch };
  const { cpuMs: boundMs } = limitsFor(problem.limits, language, settings);
  const untimed = ['TLE', 'SKIP'].flatMap((verdict) => cases.filter((_, at) => result.cases[at]?.verdict === verdict));
  return withProblemTools(problem, { ...session, settings }, async ({ build }) => {
    const contender = await build(solution);
    if ('compileError' in contender) throw new Error(contender.compileError);
    for (const testCase of untimed) {
      const run = await contender.judge(testCase);
      if (run.verdict === 'JE') throw new Error(run.message);
      if (run.verdict === 'TLE') return { ...timingOf(run), neededMs: boundMs, isCutOff: true };
      slowest = slowerOf(slowest, timingOf(run));
    }
    return slowest;
  });
}

export function slowerOf(a: Timing, b: Timing): Timing {
  return b.neededMs > a.neededMs ? b : a;
}

/** The least limit that the run would have kept. For one that sleeps, the wall limit decides: see `wallLimitMs`. */
function neededMs({ cpuMs, wallMs }: CaseResult): number {
  return Math.max(cpuMs, (wallMs - 1000) / 2);
}
