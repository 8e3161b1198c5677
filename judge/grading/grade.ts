import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import type { Executor } from '../executor/executor.ts';
import { judgeVersion } from '../files/package.ts';
import { storeList } from '../messages/stored.ts';
import type { JudgeEvent } from '../model/events.ts';
import { groupBy } from '../model/group-by.ts';
import type { Case, Problem, Solution } from '../model/problem.ts';
import { REPORT_FORMAT } from '../model/report/format.ts';
import type { Report, ReportSample, Result } from '../model/report/report.ts';
import { compareResults } from '../model/report/result.ts';
import type { Settings } from '../model/settings.ts';
import type { SelectedWork } from '../workspace/selection.ts';
import { warnOfDrivers } from './drivers.ts';
import { excerptSamples } from './evidence.ts';
import { headingsOf } from './headings.ts';
import { IdenticalSolutions } from './identical.ts';
import { judgeSolution, type PendingSchedule } from './judge-solution.ts';
import type { OutcomeStore } from './outcome-store.ts';
import { type PlanItem, planWork } from './plan.ts';
import { ProblemPrograms } from './problem-programs/programs.ts';
import { resolveCases } from './problem-programs/resolve-cases.ts';
import { lacksTests, listTests, requireFrameworks } from './suites/list-tests.ts';

export interface GradeOptions {
  readonly executor: Executor;
  readonly settings: Settings;
  /** Judge only the cases with these names. */
  readonly cases?: readonly string[];
  /** Also run the cases that can no longer change a score. */
  readonly allCases?: boolean;
  /** The names of the cases to start first. It changes no result. */
  readonly urgent?: (solution: Solution) => readonly string[];
  readonly outcomeStore?: OutcomeStore;
  /** The problems whose cases the caller has already made. The caller closes their programs. */
  readonly prepared?: ReadonlyMap<Problem, PreparedProblem>;
  /** Aborting ends the work early, with a report of what had finished. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: JudgeEvent) => void;
}

/** What the solutions of one problem share. */
export interface PreparedProblem {
  readonly programs: ProblemPrograms;
  readonly cases: Promise<readonly Case[]>;
}

/**
 * Judges solutions in the order given, except that some go together: one student's, so that all their samples end first,
 * and otherwise one problem's, so that only the problems in work hold their programs and data.
 */
export async function grade(selected: SelectedWork, options: GradeOptions): Promise<Report> {
  const { executor, settings, allCases = false, signal = new AbortController().signal, onEvent } = options;
  const isClass = selected.solutions.some(({ student }) => student !== undefined);
  const hasSolution = new Set(selected.solutions.map(({ problem }) => problem));
  // A suite's tests are listed when its first solution's turn comes, unless names must be found or a class needs all.
  const problems = await pLimit(executor.slots).map(selected.problems, async (problem) => {
    if (options.cases?.length || (isClass && hasSolution.has(problem.id))) return listTests(problem, options);
    if (hasSolution.has(problem.id)) await requireFrameworks(problem, options);
    return problem;
  });
  const listed = new Map(problems.map((problem) => [problem.id, problem]));
  const plan = planWork({ ...selected, problems }, options.cases);
  setMaxListeners(0, signal);
  onEvent?.({
    type: 'planned',
    solutions: plan.map(({ solution: { path, student }, problem, cases }) => {
      return {
        problem: problem.id,
        solution: path,
        student,
        caseCount: lacksTests(problem) ? undefined : cases.length,
      };
    }),
  });

  // Slots go to different solutions first, because a solution's later cases may turn out to be skipped.
  // The last solution starts one case more than there are slots, so that its next case is always ready.
  let unfinished = plan.length;
  let idle = 0;
  const concurrency = (): number =>
    unfinished - idle === 1 ? executor.slots + 1 : Math.ceil(executor.slots / (unfinished - idle));

  const limit = pLimit(executor.slots);
  // A solution that waits for another's work lets the next one start.
  const waitIdly = <Value>(work: Promise<Value>): Promise<Value> => {
    limit.concurrency = executor.slots + ++idle;
    return work.finally(() => {
      limit.concurrency = executor.slots + --idle;
    });
  };
  const identical = new IdenticalSolutions(waitIdly);
  const prepared = new Map<Problem, PreparedProblem>();
  const prepare = (index: number, { problem, cases }: PlanItem): PreparedProblem => {
    const programs = new ProblemPrograms(problem, executor, settings, signal);
    const onMade = (done: number, total: number): void => {
      if (!signal.aborted) onEvent?.({ type: 'generating', index, done, total });
    };
    const resolved = resolveCases(programs, cases, {}, onMade);
    // A failure is thrown later, where the cases are awaited.
    resolved.catch(() => {});
    const made = { programs, cases: resolved };
    prepared.set(problem, made);
    return made;
  };
  const byProblem = groupBy(plan.entries(), ([, { problem }]) => problem.id);
  const solutionsLeft = new Map([...byProblem].map(([id, items]) => [id, items.length]));
  const samples = new Map<string, ReportSample[]>();
  const leave = async (problem: Problem, { programs, cases }: PreparedProblem): Promise<void> => {
    const left = (solutionsLeft.get(problem.id) ?? 1) - 1;
    solutionsLeft.set(problem.id, left);
    if (left > 0) return;
    // Generated data lasts only as long as the problem's programs.
    samples.set(problem.id, excerptSamples(problem, await cases));
    if (prepared.delete(problem)) await programs.close();
  };

  const withTests = async (index: number, item: PlanItem): Promise<PlanItem> => {
    const listing = listTests(item.problem, options);
    const isFirst = byProblem.get(item.problem.id)?.[0]?.[0] === index;
    const problem = await (isFirst ? listing : waitIdly(listing));
    listed.set(problem.id, problem);
    if (!signal.aborted) onEvent?.({ type: 'listed', index, caseCount: problem.cases.length });
    return { ...item, problem, cases: problem.cases };
  };

  const judge = async ([index, item]: [number, PlanItem], afterSamples: () => Promise<void>): Promise<Result> => {
    if (!signal.aborted) onEvent?.({ type: 'building', index });
    const planned = lacksTests(item.problem) ? await withTests(index, item) : item;
    const { solution, problem } = planned;
    const ready = options.prepared?.get(problem) ?? prepared.get(problem) ?? prepare(index, planned);
    const { programs, cases } = ready;
    const schedule: PendingSchedule = {
      cases,
      allCases,
      signal,
      concurrency,
      afterSamples,
      urgent: options.urgent?.(solution) ?? [],
      onStart: (position) => onEvent?.({ type: 'case-started', index, position }),
      onFinish: (position, result) => onEvent?.({ type: 'case-finished', index, position, case: result }),
    };
    const result = await judgeSolution(solution, programs, schedule, { outcomeStore: options.outcomeStore, identical });
    // A solution that did not build has not waited for its cases, and no event may follow its last one.
    await cases;
    await leave(problem, ready);
    unfinished -= 1;
    // Remote workers may have joined or left, so read the slot count again.
    limit.concurrency = executor.slots + idle;
    if (!signal.aborted) onEvent?.({ type: 'finished', index, result });
    return result;
  };
  try {
    const ordered = isClass ? plan.entries() : [...byProblem.values()].flat();
    const batches = groupBy(ordered, ([index, { solution }]) => solution.student ?? index).values();
    const results = await limit.map(batches, (batch) => runWithBarrier(batch, judge));
    return await buildReport({ ...selected, problems: [...listed.values()] }, options, results.flat(), samples);
  } finally {
    for (const { programs } of prepared.values()) await programs.close();
  }
}

/** Starts a task for each item at once. `reachBarrier` resolves when every task has called it or has ended. */
function runWithBarrier<Item, Value>(
  items: readonly Item[],
  task: (item: Item, reachBarrier: () => Promise<void>) => Promise<Value>,
): Promise<Value[]> {
  const awaited = new Set(items);
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const arrive = (item: Item): Promise<void> => {
    awaited.delete(item);
    if (awaited.size === 0) open();
    return opened;
  };
  return Promise.all(items.map((item) => task(item, () => arrive(item)).finally(() => void arrive(item))));
}

async function buildReport(
  work: SelectedWork,
  { executor, settings, cases = [], signal }: GradeOptions,
  results: readonly Result[],
  samples: ReadonlyMap<string, ReportSample[]>,
): Promise<Report> {
  const judged = new Set(results.map(({ problem }) => problem));
  const complete = results.every(({ finished }) => finished);
  return {
    format: REPORT_FORMAT,
    judgeVersion: judgeVersion(),
    createdAt: new Date().toISOString(),
    complete,
    ...(!complete && cases.length > 0 && !signal?.aborted && { chosenCases: [...cases] }),
    timeScale: settings.timeScale,
    machine: { ...executor.machine, toolchains: await toolchainsOf(results, executor) },
    ...storeList('warnings', [
      ...work.warnings,
      ...work.problems.flatMap(({ leftOut = [] }) => leftOut),
      ...executor.warnings,
      ...warnOfDrivers(work.problems, results),
    ]),
    problems: await headingsOf(
      work.problems.filter(({ id }) => judged.has(id)),
      samples,
    ),
    results: results.toSorted(compareResults),
  };
}

async function toolchainsOf(results: readonly Result[], executor: Executor): Promise<Record<string, string>> {
  const used = [...new Set(results.filter(({ sourceHash }) => sourceHash).map(({ language }) => language))].sort();
  const versions = used.map(async (language) => [language, (await executor.toolchain(language)).version] as const);
  const found = (await Promise.allSettled(versions)).filter((outcome) => outcome.status === 'fulfilled');
  return Object.fromEntries(found.map(({ value }) => value));
}
