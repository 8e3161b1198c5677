import { hashOf } from '../files/hash.ts';
import { messageOf } from '../model/fault.ts';
import type { Problem, Solution } from '../model/problem.ts';
import type { Side } from './side.ts';

const problemKeys = new WeakMap<Problem, string>();

/** Of all that a solution's result depends on, by content. */
export function fingerprintOf({ workspace, problems }: Side, solution: Solution): string {
  const { jobs: _jobs, ...settings } = workspace.settings;
  const problem = problems.get(solution.problem);
  return deepKeyOf([settings, problem && problemKeyOf(problem), solution.expected, solution.readSource]);
}

/** Of a solution's code alone, under whatever names. */
export function codeKeyOf({ language, readSource }: Solution): string {
  const hashes = (): string[] => Object.values(readSource().files).map(({ hash }) => hash);
  return deepKeyOf([language, (): string[] => hashes().sort()]);
}

/** It names what is left out, so that whatever a problem gains counts. */
function problemKeyOf(problem: Problem): string {
  const { title: _title, url: _url, expect: _expect, ...rest } = problem;
  const key = problemKeys.get(problem) ?? deepKeyOf(rest);
  problemKeys.set(problem, key);
  return key;
}

/** Sees into maps and sets, and reads what is read on demand. */
function deepKeyOf(value: unknown): string {
  return hashOf(JSON.stringify(value, (_key, inner: unknown) => opened(inner)));
}

function opened(value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  if (typeof value !== 'function') return value;
  try {
    return [value()];
  } catch (error) {
    return messageOf(error);
  }
}
