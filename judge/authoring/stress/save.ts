import { hashInput } from '../../grading/case-input.ts';
import type { ProblemTools } from '../../grading/problem-programs/tools.ts';
import type { SavedCase } from '../../model/commands/stress.ts';
import type { Content } from '../../model/content.ts';
import { InputError } from '../../model/diagnostic.ts';
import { type Case, DEFAULT_GROUP, type Problem } from '../../model/problem.ts';
import { countsFor } from '../../model/score.ts';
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

/** Appends failing inputs to a problem's cases. */
export class CaseSaver {
  /** The cases that this saver has added, by the hash of their input. */
  readonly #added = new Map<string, SavedCase>();

  constructor(
    private readonly problem: Problem,
    private readonly tools: ProblemTools,
    private readonly target: SaveTarget,
  ) {}

  /** Adds the input, unless it is a case already. Rejects, and changes nothing, if no group can take it. */
  async save({ input, answer, exit }: Failure): Promise<SavedCase> {
    const { problem, tools, target } = this;
    const cases = await tools.cases();
    const twin =
      this.#added.get(input.hash) ?? cases.find((one) => one.fault === undefined && hashInput(one) === input.hash);
    if (twin) return { name: twin.name, group: twin.group };
    const group = await this.#chooseGroup(input, cases);
    const hasGroups = problem.groups.length > 1 || group !== DEFAULT_GROUP;
    const entry = {
      name: 'stress',
      group: hasGroups ? group : undefined,
      input,
      answer: problem.referenceProgram && !problem.interactor ? answer : undefined,
      exit,
      callee: problem.callee,
    };
    const { file, names } = appendCases(target.workspace, problem.id, [entry]);
    const saved = { name: names[0] ?? entry.name, group: entry.group ?? null, file };
    this.#added.set(input.hash, saved);
    return saved;
  }

  async #chooseGroup(input: Content, cases: readonly Case[]): Promise<string> {
    const { problem, tools, target } = this;
    const names = target.group === undefined ? candidateGroups(problem, cases, input.sizeBytes) : [target.group];
    const reasons: string[] = [];
    for (const group of names) {
      const reason = await tools.validate(input, { group, fresh: true });
      if (reason === undefined) return group;
      reasons.push(`It does not fit the group "${group}": ${reason}`);
    }
    throw new Error(reasons.join('\n'));
  }
}

/**
 * Lists the groups to try. Those with a validator come first, sorted by their case nearest in size. Nothing shows that
 * the input keeps to the constraints of a group without one, so of these the last comes first: it is the widest.
 * Groups on which no points depend come last, because a program that fails there still gets full marks.
 */
function candidateGroups({ groups }: Problem, cases: readonly Case[], sizeBytes: number): string[] {
  const isChecked = (name: string): boolean => groups.some((group) => group.name === name && group.validators?.length);
  const distanceOf = (name: string): number =>
    cases
      .filter(({ group }) => group === name && isChecked(name))
      .reduce((least, { input }) => Math.min(least, Math.abs(input.sizeBytes - sizeBytes)), Number.MAX_SAFE_INTEGER);
  const isScored = (name: string): boolean => groups.some((group) => group.points > 0 && countsFor(group, name));
  return groups
    .map(({ name }) => name)
    .reverse()
    .sort((a, b) => Number(isScored(b)) - Number(isScored(a)) || distanceOf(a) - distanceOf(b));
}
