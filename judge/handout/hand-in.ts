import { stemOf } from '../discovery/file-names.ts';
import type { Language } from '../languages/language.ts';
import { findBuiltIn } from '../languages/registry.ts';
import type { Problem } from '../model/problem.ts';
import type { HandIn } from '../reporters/html/handout/index-page.ts';

/** Gives names under which grading finds a student's solution. A name that does not tell its problem gets a folder that does. */
export function listHandIn(
  { id, starter = {}, suites = [], drivers, callee }: Problem,
  languages: readonly Language[],
): HandIn {
  const given = [...new Set([...Object.keys(starter), ...suites.flatMap(({ solutionName }) => solutionName ?? [])])];
  const used = languages.filter(({ extensions }) => given.some((name) => extensions.some((end) => name.endsWith(end))));
  if (used.length > 0) {
    const names = given.every((name) => stemOf(name) === id) ? given : given.map((name) => `${id}/${name}`);
    return { kind: used.length > 1 ? 'namedFilesOfLanguage' : 'namedFiles', names };
  }
  const prepared = [...Object.keys(drivers ?? {}), ...suites.map(({ file }) => file.language)];
  const usable = languages.filter((language) =>
    prepared.length > 0 ? prepared.includes(language.id) : !callee || findBuiltIn(language.id)?.callsFunctions,
  );
  return { kind: 'oneFile', names: usable.flatMap(({ extensions }) => extensions.slice(0, 1).map((end) => id + end)) };
}
