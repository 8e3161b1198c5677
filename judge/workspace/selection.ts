import { SKIPPED } from '../messages/files.ts';
import type { Message } from '../messages/message.ts';
import { word } from '../messages/words.ts';
import { InputError } from '../model/diagnostic.ts';
import type { Problem, Solution } from '../model/problem.ts';
import { compareText } from '../model/report/result.ts';
import type { SourceKind } from '../model/settings.ts';
import { type FoundSolution, findSolutions, type Wanted } from './solutions/solutions.ts';
import { readSource } from './solutions/source.ts';
import { loadProblems, type OpenedWorkspace } from './workspace.ts';

export interface SelectedWork {
  /** The problems that have a solution to judge. */
  readonly problems: readonly Problem[];
  readonly solutions: readonly Solution[];
  readonly warnings: readonly Message[];
}

/** Takes the place of `loadProblems`, and is also told which solutions were found. */
export type ProblemLoader = (
  workspace: OpenedWorkspace,
  ids: readonly string[],
  kinds: readonly SourceKind[],
  found: readonly FoundSolution[],
) => Problem[];

/** Selects what to judge, and throws if there is nothing. Only a whole-workspace run loads unsolved problems. */
export function selectWork(
  workspace: OpenedWorkspace,
  kinds: readonly SourceKind[],
  wanted: Wanted,
  load: ProblemLoader = loadProblems,
): SelectedWork {
  const { solutions: found, warnings } = findSolutions(workspace, kinds, wanted);
  const solved = new Set(found.map(({ problem }) => problem));
  const isWhole = !wanted.paths?.length && !wanted.ids?.length && !wanted.problems?.length;
  const loaded = load(workspace, isWhole ? workspace.problemIds : [...solved], kinds, found);
  if (found.length === 0) {
    throw new InputError(
      [...warnings, nothingToJudge(workspace, wanted)].map((message) => ({ message: word(message) })),
    );
  }
  const unsolved = (wanted.ids ?? []).filter((id) => !solved.has(id)).map((id) => SKIPPED.noSolution({ id }));
  const problems = loaded.filter(({ id }) => solved.has(id)).sort((a, b) => compareText(a.id, b.id));
  const byId = new Map(problems.map((problem) => [problem.id, problem]));
  return {
    problems,
    solutions: found.map((one) => solutionOf(one, byId.get(one.problem))),
    warnings: [...warnings, ...unsolved],
  };
}

/** The workspace's own solutions of a problem that are expected to pass it. */
export function rightSolutionsOf(
  workspace: OpenedWorkspace,
  kinds: readonly SourceKind[],
  problem: Problem,
): Solution[] {
  return findSolutions(workspace, kinds, { ids: [problem.id] })
    .solutions.map((found) => solutionOf(found, problem))
    .filter(({ expected }) => expected.includes('AC'));
}

export function solutionOf({ problem, path, names, location }: FoundSolution, spec: Problem | undefined): Solution {
  const name = names.find((one) => spec?.expect.has(one)) ?? '';
  const expected = spec?.expect.get(name) ?? ['AC'];
  const expectedScore = spec?.expectedScores?.get(name);
  return {
    problem,
    path,
    language: location.kind.id,
    expected,
    ...(expectedScore !== undefined && { expectedScore }),
    readSource: () => readSource(location),
  };
}

function nothingToJudge({ problemIds }: OpenedWorkspace, { paths = [], ids = [], problems = ids }: Wanted): string {
  if (problemIds.length === 0)
    return 'There is nothing to judge: problems/ has no problem. Add one with `judge new ID`.';
  if (paths.length > 0) {
    const which = problems.length > 0 ? ` to ${problems.join(' or ')}` : '';
    return `There is nothing to judge: no solution${which} is in ${paths.join(', ')}. Name a source file, or a folder that holds some.`;
  }
  return `There is nothing to judge. Put a solution in solutions/${problems[0] ?? problemIds[0]}/, or name its path.`;
}
