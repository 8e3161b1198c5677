import { readCalls } from '../checkers/calls/input.ts';
import { hasExtension } from '../discovery/source-tree.ts';
import { contentOf } from '../files/content.ts';
import type { Case, Files, Problem, Solution } from '../model/problem.ts';
import type { SourceKind } from '../model/settings.ts';

/** Solutions that do nothing: one that the judge runs or calls itself, and an empty file for each driver. */
export function idleSolutionsOf(problem: Problem, cases: readonly Case[], kinds: readonly SourceKind[]): Solution[] {
  const { drivers = {}, callee } = problem;
  const texts = new Map(Object.keys(drivers).map((language) => [language, '']));
  for (const { file } of problem.suites ?? []) texts.set(file.language, '');
  if (callee || texts.size === 0) texts.set('javascript', idleScript(problem, cases));
  return kinds.flatMap(({ id, extensions }) => {
    const text = texts.get(id);
    const entry = `idle${extensions[0]}`;
    return text === undefined ? [] : solutionOf(problem, id, entry, { [entry]: contentOf(text) });
  });
}

/** The starter as a student would hand it in untouched, with each of its sources as the entry. */
export function startersOf(problem: Problem, kinds: readonly SourceKind[]): Solution[] {
  const { starter = {} } = problem;
  return Object.keys(starter).flatMap((entry) => {
    const kind = kinds.find(({ extensions }) => hasExtension(entry, extensions));
    if (!kind) return [];
    const files = Object.entries(starter).filter(([name]) =>
      hasExtension(name, [...kind.extensions, ...kind.companions]),
    );
    return solutionOf(problem, kind.id, entry, Object.fromEntries(files));
  });
}

/** Every call returns null, as an empty function does in Python. */
function idleScript({ callee }: Problem, cases: readonly Case[]): string {
  if (!callee) return '';
  const exported = `exports[${JSON.stringify(callee.name)}]`;
  if (callee.kind === 'function') return `${exported} = () => null;`;
  const methods = cases.flatMap(({ input }) => {
    const read = readCalls(callee, input);
    return 'error' in read ? [] : read.calls.slice(1).map(({ name }) => `[${JSON.stringify(name)}]() { return null; }`);
  });
  return `${exported} = class { ${[...new Set(methods)].join(' ')} };`;
}

export function solutionOf({ id }: Problem, language: string, entry: string, files: Files): Solution {
  const readSource: Solution['readSource'] = () => ({ language, entry, files, libraries: [] });
  return { problem: id, path: entry, language, expected: [], readSource };
}
