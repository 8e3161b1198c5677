import type { Problem } from '../../model/problem.ts';
import { idsInPath } from '../../workspace/solutions/problem-id.ts';

/** The problems that a path names: none if it has another problem's number, and undefined if it does not tell. */
export type ProblemNamer = (path: string) => readonly string[] | undefined;

export function problemNamer(problems: readonly Pick<Problem, 'id' | 'title'>[]): ProblemNamer {
  const ids = problems.map(({ id }) => id);
  const spellings = problems.flatMap(({ id, title }) =>
    [id, title]
      .flatMap((name) => [name, name.replace(/[-_\s]+/g, '')])
      .filter((word) => word === id || (/\p{L}/u.test(word) && !ids.includes(word)))
      .map((word) => ({ id, word })),
  );
  const words = [...new Set(spellings.map(({ word }) => word))];
  const known = new Map<string, readonly string[] | undefined>();
  const lookUp: ProblemNamer = (path) => {
    const found = idsInPath(path, words);
    return found && [...new Set(spellings.filter(({ word }) => found.includes(word)).map(({ id }) => id))];
  };
  return (path) => {
    if (!known.has(path)) known.set(path, lookUp(path));
    return known.get(path);
  };
}
