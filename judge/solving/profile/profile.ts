import type { Session } from '../../executor/session.ts';
import { completeSource } from '../../grading/full-source.ts';
import { judgeCase, type SolutionContext } from '../../grading/judge-case.ts';
import { limitsFor } from '../../grading/limits.ts';
import { ProblemPrograms } from '../../grading/problem-programs/programs.ts';
import { resolveCases } from '../../grading/problem-programs/resolve-cases.ts';
import { canProfile } from '../../languages/node/profile.ts';
import { word } from '../../messages/words.ts';
import type { ProfileReport, Timing } from '../../model/commands/profile.ts';
import type { Case, Problem, Solution } from '../../model/problem.ts';
import { sum } from '../../model/score.ts';
import { findHotLines, NO_HOT_LINES } from './hot-lines.ts';
import { fitWithRetiming } from './retime.ts';
import { type SizedCase, sizeCases } from './sizes.ts';

export interface ProfilePlan {
  readonly problem: Problem;
  readonly solution: Solution;
  /** The case whose lines are profiled. By default it is the one that timed out, or else the slowest. */
  readonly caseName?: string;
  readonly signal: AbortSignal;
  readonly onProgress?: (stage: 'timing' | 'profiling', caseName: string) => void;
}

/** After this much CPU time, only cases of a clearly larger size are run. */
const PATIENCE_MS = 30_000;

/**
 * Measures one solution. It rejects when the judge fails or the signal is aborted. The session must have no cache,
 * because a cached build comes without its files, to which the profiler is added.
 */
export async function profileSolution(
  plan: ProfilePlan,
  { executor, settings }: Session,
): Promise<ProfileReport | { readonly compileError: string }> {
  const { problem, solution, signal } = plan;
  const source = completeSource(solution.readSource(), problem, settings);
  const build = await executor.build({ source, typecheck: settings.typecheck }, signal);
  if ('compileError' in build) return { compileError: word(build.compileError) };
  const programs = new ProblemPrograms(problem, executor, settings, signal);
  const limits = limitsFor(problem.limits, solution.language, settings);
  try {
    return await measure(plan, { programs, source, program: build.program, limits });
  } finally {
    executor.release(build.program);
    await programs.close();
  }
}

async function measure(plan: ProfilePlan, context: SolutionContext): Promise<ProfileReport> {
  const { problem, solution } = plan;
  const cases = await resolveCases(context.programs, problem.cases);
  const faulty = cases.find(({ fault }) => fault !== undefined);
  if (faulty) throw new Error(`The case "${faulty.name}" could not be made. ${word(faulty.fault ?? '')}`);
  const { sizeBy, sized } = sizeCases(cases);
  const byName = new Map(cases.map((testCase) => [testCase.name, testCase]));
  const first = await timeCases(plan, context, sized);
  const { growth, timings } = await fitWithRetiming(first, sized.at(-1)?.n ?? 0, (name) => {
    plan.onProgress?.('timing', name);
    return timeCase(context, byName.get(name) as Case);
  });
  const slowest = timings.find(wasStopped) ?? timings.toSorted((a, b) => b.cpuMs - a.cpuMs)[0];
  const chosen = cases.find(({ name }) => name.normalize() === (plan.caseName ?? slowest?.case)?.normalize());
  const hasLines = chosen && canProfile(context.program);
  if (hasLines) plan.onProgress?.('profiling', chosen.name);
  return {
    problem: problem.id,
    solution: solution.path,
    limitMs: context.limits.cpuMs,
    ...(hasLines ? await findHotLines(context, chosen) : NO_HOT_LINES),
    growth,
    sizeBy,
    timings,
    casesNotRun: cases.length - timings.length,
  };
}

/** Runs one case at a time, without the profiler, up to the first that times out. */
async function timeCases(plan: ProfilePlan, context: SolutionContext, sized: readonly SizedCase[]): Promise<Timing[]> {
  const timings: Timing[] = [];
  for (const { testCase, n } of sized) {
    const lastN = timings.at(-1)?.n ?? 0;
    // Up to about 64, one step of n can multiply the time.
    const isNearLast = n === lastN || (n > 64 && n < 1.25 * lastN);
    if (isNearLast && sum(timings.map(({ cpuMs }) => cpuMs)) > PATIENCE_MS) continue;
    plan.onProgress?.('timing', testCase.name);
    const { cpuMs, ending } = await timeCase(context, testCase);
    timings.push({ case: testCase.name, n, cpuMs, ending });
    if (wasStopped({ ending })) break;
  }
  return timings;
}

function wasStopped({ ending }: Pick<Timing, 'ending'>): boolean {
  return ending === 'timed-out' || ending === 'waiting';
}

async function timeCase(context: SolutionContext, testCase: Case): Promise<Pick<Timing, 'cpuMs' | 'ending'>> {
  const { limits, programs } = context;
  let result = await judgeCase(context, testCase, programs.signal);
  // On a busy machine the clock stops a working program before it has had its CPU time. A longer limit gives it that.
  if (result.verdict === 'TLE' && result.cpuMs < limits.cpuMs && result.cpuMs > result.wallMs / 20) {
    result = await judgeCase({ ...context, limits: { ...limits, cpuMs: 3 * limits.cpuMs } }, testCase, programs.signal);
  }
  programs.signal.throwIfAborted();
  const { verdict, message, cpuMs } = result;
  if (verdict === 'JE') throw new Error(`The case "${testCase.name}" could not be run. ${message}`);
  if (verdict === 'TLE' && cpuMs < limits.cpuMs) return { cpuMs, ending: 'waiting' };
  if (verdict === 'TLE' || cpuMs > limits.cpuMs) return { cpuMs, ending: 'timed-out' };
  return { cpuMs, ending: verdict === 'AC' || verdict === 'WA' ? 'finished' : 'failed' };
}
