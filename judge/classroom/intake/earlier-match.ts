// A student whose last hand-in lacks a solution may have withdrawn it, or may have thought that hand-ins add up. Only
// the teacher can say which.

import { posix } from 'node:path';
import { lacksMain } from '../../discovery/candidate.ts';
import { kindFor, passesIfReadable } from '../../discovery/function-entry.ts';
import { INTAKE } from '../../messages/class.ts';
import { ambiguous, type MatchInput, type ProblemMatch } from './choices.ts';
import { sameItemsIn } from './earlier-hand-ins.ts';
import type { StudentFile } from './student-files.ts';

export interface HandInMatch {
  readonly matches: ReadonlyMap<string, ProblemMatch | undefined>;
  /** The files of each solution that was found, with the entry first. */
  readonly used: readonly (readonly StudentFile[])[];
  readonly leftover: readonly StudentFile[];
}

/** Offers the earlier files that may solve the problem, unless `last`, the last hand-in's match, makes that needless. */
export function matchEarlier(
  input: MatchInput,
  problem: string,
  last: ProblemMatch | undefined,
  earlier: readonly HandInMatch[],
  used: HandInMatch['used'],
): ProblemMatch | undefined {
  if (earlier.length === 0 || input.entryOf(problem) !== undefined || holdsSolution(last, input, problem))
    return undefined;
  const doubtful = last && entriesOf(last);
  const isRenamed = ({ text }: StudentFile): boolean =>
    passesIfReadable(() => used.flat().some((file) => file.text() === text()));
  const isReplaced = ({ name }: StudentFile): boolean =>
    !!doubtful?.some((file) => posix.basename(file.name) === posix.basename(name));
  const possible = earlier.flatMap(({ matches, leftover }) => {
    const match = matches.get(problem);
    if (last)
      return match && holdsSolution(match, input, problem) ? entriesOf(match).filter((file) => !isReplaced(file)) : [];
    if (match) return entriesOf(match);
    return leftover.filter((file) => (file.problems?.length ? file.problems.includes(problem) : !isRenamed(file)));
  });
  if (possible.length === 0) return undefined;
  const files = [...sameItemsIn(input.files, possible), ...(doubtful ?? [])];
  return { ...ambiguous(input, files, INTAKE.onlyEarlier({ problem })), isEarlier: true };
}

/** A file may be the entry only for want of a better one, though it lacks `main` or the function that is asked for. */
export function holdsSolution(match: ProblemMatch | undefined, input: MatchInput, problem: string): boolean {
  if (match?.attempt.state === 'error') return true;
  const given = input.givenFiles.get(problem);
  const isWhole = (file: StudentFile): boolean => {
    const kind = kindFor(file, input, problem)?.id ?? '';
    return given?.isCalledIn(kind) ? given.definedIn(file.text(), kind).length > 0 : !lacksMain(file);
  };
  return match !== undefined && passesIfReadable(() => entriesOf(match).some(isWhole));
}

function entriesOf({ attempt, files, choices }: ProblemMatch): readonly StudentFile[] {
  return attempt.state === 'found' ? files.slice(0, 1) : (choices ?? files);
}
