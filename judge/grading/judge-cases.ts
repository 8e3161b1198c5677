import type { Case } from '../model/problem.ts';
import type { CaseResult } from '../model/report/report.ts';
import { groupsSettledBy } from '../model/score.ts';
import { judgeCase, type SolutionContext } from './judge-case.ts';
import { skippedCase } from './result.ts';

export interface CaseSchedule {
  readonly cases: readonly Case[];
  /** The names of the cases. */
  readonly urgent: readonly string[];
  readonly allCases: boolean;
  readonly signal: AbortSignal;
  /** How many of this solution's cases may run at once now. */
  concurrency(): number;
  /** Called when the samples have ended. Hidden cases start once it resolves. */
  afterSamples(): Promise<void>;
  onStart(position: number): void;
  onFinish(position: number, result: CaseResult): void;
}

interface JudgedCases {
  readonly cases: readonly CaseResult[];
  /** No case was left out because of an interruption. */
  readonly finished: boolean;
}

/**
 * Runs the samples, and then the hidden cases. A sample's output is shown to its student, so it must not run beside a
 * case that could pass it hidden data. What this returns does not depend on the order in which cases end.
 */
export async function judgeCases(context: SolutionContext, schedule: CaseSchedule): Promise<JudgedCases> {
  const { cases, signal } = schedule;
  const results: (CaseResult | undefined)[] = [];
  const running = new Map<number, { controller: AbortController; done: Promise<void> }>();
  const settledAt = new Map<string | null, number>();
  const isSkippable = (position: number): boolean =>
    !cases[position]?.sample && position > (settledAt.get(cases[position]?.group ?? null) ?? Infinity);

  const cancelSkippable = (): void => {
    for (const [position, { controller }] of running) if (signal.aborted || isSkippable(position)) controller.abort();
  };
  const record = (position: number, result: CaseResult): void => {
    running.delete(position);
    results[position] = result;
    // A case that could not be made says nothing about the solution, so the others are still judged.
    const goesOn = schedule.allCases || cases[position]?.fault !== undefined;
    const settled = goesOn ? [] : groupsSettledBy(context.programs.problem.groups, result);
    for (const name of settled) settledAt.set(name, Math.min(position, settledAt.get(name) ?? Infinity));
    if (settled.length > 0) cancelSkippable();
    schedule.onFinish(position, result);
  };
  const runningCases = (): Promise<void>[] => [...running.values()].map(({ done }) => done);

  const runAll = async (chosen: readonly [number, Case][]): Promise<void> => {
    for (const [position, testCase] of chosen) {
      while (running.size >= schedule.concurrency()) await Promise.race(runningCases());
      if (signal.aborted) break;
      if (isSkippable(position)) {
        record(position, skippedCase(testCase));
        continue;
      }
      schedule.onStart(position);
      const controller = new AbortController();
      const done = judgeCase(context, testCase, controller.signal).then((result) => record(position, result));
      running.set(position, { controller, done });
    }
    await Promise.all(runningCases());
  };

  signal.addEventListener('abort', cancelSkippable);
  const order = startingOrder(schedule);
  await runAll(order.filter(([, { sample }]) => sample));
  await schedule.afterSamples();
  await runAll(order.filter(([, { sample }]) => !sample));
  signal.removeEventListener('abort', cancelSkippable);

  const final = cases.map(
    (testCase, position) => (!isSkippable(position) && results[position]) || skippedCase(testCase),
  );
  return {
    cases: final,
    finished: final.every(({ verdict }, position) => verdict !== 'SKIP' || isSkippable(position)),
  };
}

/** The urgent cases come first. Otherwise the order is the file's. */
function startingOrder({ cases, urgent }: CaseSchedule): [number, Case][] {
  const names = new Set(urgent);
  return [...cases.entries()].sort(([, a], [, b]) => Number(names.has(b.name)) - Number(names.has(a.name)));
}
