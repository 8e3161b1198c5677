import { InputError } from '../model/diagnostic.ts';
import type { ListedCase, Problem, Solution } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import type { SelectedWork } from '../workspace/selection.ts';
import { lacksTests } from './suites/list-tests.ts';

export interface PlanItem {
  readonly solution: Solution;
  readonly problem: Problem;
  readonly cases: readonly ListedCase[];
}

/** Pairs each solution with its cases. With `caseNames`, a problem that has none of them drops out. */
export function planWork({ problems, solutions }: SelectedWork, caseNames: readonly string[] = []): PlanItem[] {
  const wanted = caseNames.map((name) => name.normalize());
  const isWanted = ({ name }: ListedCase): boolean => wanted.length === 0 || wanted.includes(name.normalize());
  const byId = new Map(problems.map((problem) => [problem.id, { problem, cases: problem.cases.filter(isWanted) }]));
  const plan = solutions.map((solution) => {
    const found = byId.get(solution.problem);
    if (!found) throw new Error(`The problem ${solution.problem} was not loaded.`);
    return { solution, ...found };
  });
  if (wanted.length > 0) assertKnown(wanted, problems);
  return plan.filter(({ problem, cases }) => cases.length > 0 || (wanted.length === 0 && lacksTests(problem)));
}

function assertKnown(wanted: readonly string[], problems: readonly Problem[]): void {
  const known = new Set(problems.flatMap(({ cases }) => cases.map(({ name }) => name.normalize())));
  const faults = wanted
    .filter((name) => !known.has(name))
    .map((name) => ({ message: `There is no case "${name}".${didYouMean(name, known, ' See testcases/.')}` }));
  if (faults.length > 0) throw new InputError(faults);
}
