// A handout's files of sample tests. It has no reference, so each entry names the solution's file and every test.
import { posix } from 'node:path';
import { groupBy } from '../model/group-by.ts';
import type { Case, Files, Suite } from '../model/problem.ts';

/** The path of a suite's own file in the handout. */
export function suitePath(id: string, { path, entry }: Suite): string {
  return path.startsWith('testcases/') ? path : `testcases/${id}/${entry}`;
}

export function suiteFilesOf(id: string, samples: readonly Case[]): Files {
  const suites = new Set(samples.flatMap(({ test }) => test?.suite ?? []));
  const files = [...suites].flatMap((suite) => {
    const folder = posix.dirname(suitePath(id, suite));
    return Object.entries({ ...suite.data, ...suite.files }).map(([name, content]) => [`${folder}/${name}`, content]);
  });
  return Object.fromEntries(files);
}

/** Gives the entries of the cases file. */
export function describeSuites(id: string, samples: readonly Case[]): object[] {
  const tested = samples.flatMap(({ test, group, hint }) => (test ? [{ ...test, group, hint }] : []));
  const alike = groupBy(tested, ({ suite, group, hint }) => JSON.stringify([suite.path, group, hint]));
  return [...alike.values()].flatMap((tests) =>
    tests.slice(0, 1).map(({ suite, group, hint }) => ({
      suite: posix.relative('testcases', suitePath(id, suite)),
      solution: suite.solutionName,
      tests: tests.map(({ name }) => name),
      group: group ?? undefined,
      sample: true,
      hint,
    })),
  );
}
