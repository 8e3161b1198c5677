import type { Case } from '../model/problem.ts';
import type { CaseResult } from '../model/report.ts';
import { settlesGroup } from '../model/score.ts';
import { judgeCase, skippedCase, type Trial } from './judge-case.ts';

export interface CaseSchedule {
  readonly cases: readonly Case[];
  /** Names. */
  readonly urgent: readonly string[];
  readonly allCases: boolean;
  readonly signal: AbortSignal;
  /** How many of this solution's cases may be under way now. */
  lanes(): number;
  onStart(position: number): void;
  onFinish(position: number, result: CaseResult): void;
}

interface JudgedCases {
  readonly cases: readonly CaseResult[];
  /** No case was left out for an interruption. */
  readonly finished: boolean;
}

/** Starts the urgent cases, then the others, in file order. What it returns does not depend on the order in which they end. */
export async function judgeCases(trial: Trial, schedule: CaseSchedule): Promise<JudgedCases> {
  const { cases, signal } = schedule;
  const results: (CaseResult | undefined)[] = [];
  const running = new Map<number, { controller: AbortController; done: Promise<void> }>();
  const settledAt = new Map<string | null, number>();
  const isMoot = (position: number): boolean => position > (settledAt.get(cases[position]?.group ?? null) ?? Infinity);

  const callOff = (): void => {
    for (const [position, { controller }] of running) if (signal.aborted || isMoot(position)) controller.abort();
  };
  const record = (position: number, result: CaseResult): void => {
    running.delete(position);
    results[position] = result;
    if (!schedule.allCases && !isMoot(position) && settlesGroup(trial.problem.groups, result)) {
      settledAt.set(result.group, position);
      callOff();
    }
    schedule.onFinish(position, result);
  };
  const underWay = (): Promise<void>[] => [...running.values()].map(({ done }) => done);

  signal.addEventListener('abort', callOff);
  for (const [position, testCase] of startingOrder(schedule)) {
    while (running.size >= schedule.lanes()) await Promise.race(underWay());
    if (signal.aborted) break;
    if (isMoot(position)) {
      record(position, skippedCase(testCase));
      continue;
    }
    schedule.onStart(position);
    const controller = new AbortController();
    const done = judgeCase(trial, testCase, controller.signal).then((result) => record(position, result));
    running.set(position, { controller, done });
  }
  await Promise.all(underWay());
  signal.removeEventListener('abort', callOff);

  const final = cases.map((testCase, position) => (!isMoot(position) && results[position]) || skippedCase(testCase));
  return { cases: final, finished: final.every(({ verdict }, position) => verdict !== 'SKIP' || isMoot(position)) };
}

function startingOrder({ cases, urgent }: CaseSchedule): [number, Case][] {
  const names = new Set(urgent);
  return [...cases.entries()].sort(([, a], [, b]) => Number(names.has(b.name)) - Number(names.has(a.name)));
}
