import { deepKeyOf } from '../files/hash.ts';
import { messageOf } from '../model/fault.ts';
import { isRecipe, type Problem, type Solution } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';
import type { Side } from './side.ts';

const problemKeys = new WeakMap<Problem, string>();

export function fingerprintOf({ workspace, problems }: Side, solution: Solution): string {
  return fingerprintUnder(workspace.settings, problems.get(solution.problem), solution);
}

/** Of all that a solution's result depends on, by content. */
export function fingerprintUnder(
  { jobs: _jobs, ...settings }: Settings,
  problem: Problem | undefined,
  solution: Solution,
): string {
  return deepKeyOf([settings, problem && problemKeyOf(problem), solution.expected, solution.readSource]);
}

/** Of a solution's code alone, under whatever names. */
export function codeKeyOf({ language, readSource }: Solution): string {
  const hashes = (): string[] => Object.values(readSource().files).map(({ hash }) => hash);
  return deepKeyOf([language, (): string[] => hashes().sort()]);
}

/** It names what is left out, so that whatever a problem gains counts. */
function problemKeyOf(problem: Problem): string {
  const { title: _title, url: _url, expect: _expect, referenceProgram, generator, validators, ...rest } = problem;
  // Only a generated case depends on these three.
  const makers = (): unknown => problem.cases.some(isRecipe) && [referenceProgram, generator, validators];
  const key = problemKeys.get(problem) ?? keyOrFault([rest, makers]);
  problemKeys.set(problem, key);
  return key;
}

/** Data that cannot be read gets its verdict when it is judged. */
function keyOrFault(value: unknown): string {
  try {
    return deepKeyOf(value);
  } catch (error) {
    return messageOf(error);
  }
}
