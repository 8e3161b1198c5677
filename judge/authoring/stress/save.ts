import type { SavedCase } from '../../model/commands/stress.ts';
import { InputError } from '../../model/diagnostic.ts';
import { type Case, DEFAULT_GROUP, type Problem } from '../../model/problem.ts';
import { didYouMean } from '../../model/suggest.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';
import { appendCases } from '../case-writer.ts';
import type { Failure } from './input-tester.ts';

export interface SaveTarget {
  readonly workspace: OpenedWorkspace;
  readonly group?: string;
}

export function checkGroup({ id, groups }: Problem, group: string | undefined): void {
  const names = groups.map(({ name }) => name);
  if (group === undefined || names.includes(group)) return;
  const fix = didYouMean(group, names, ` Choose from ${names.join(', ')}.`);
  throw new InputError(`The problem ${id} has no group "${group}".${fix}`);
}

/** Appends the failing input to the problem's cases, unless it is one of them. */
export function saveFailure(problem: Problem, cases: readonly Case[], failure: Failure, to: SaveTarget): SavedCase {
  const { input } = failure;
  const twin = cases.find((one) => one.fault === undefined && one.input.hash === input.hash);
  if (twin) return { name: twin.name, group: twin.group };
  const hasGroups = problem.groups.length > 1 || problem.groups[0]?.name !== DEFAULT_GROUP;
  const group = to.group ?? nearestGroup(problem, cases, input.sizeBytes);
  const answer = problem.referenceProgram && !problem.interactor ? failure.answer : undefined;
  const entry = { name: 'stress', group: hasGroups ? group : undefined, input, answer, callee: problem.callee };
  const { file, names } = appendCases(to.workspace, problem.id, [entry]);
  return { name: names[0] ?? entry.name, group: entry.group ?? null, file };
}

/** Returns the group of the case nearest in size. In a tie the later group wins: its constraints are usually wider. */
function nearestGroup({ groups }: Problem, cases: readonly Case[], sizeBytes: number): string | undefined {
  const distances = groups.map(({ name }) =>
    cases
      .filter(({ group }) => group === name)
      .reduce((least, { input }) => Math.min(least, Math.abs(input.sizeBytes - sizeBytes)), Infinity),
  );
  return groups[distances.lastIndexOf(Math.min(...distances))]?.name;
}
