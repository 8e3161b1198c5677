import type { LibraryAdder } from '../../discovery/libraries.ts';
import type { SourceKind } from '../../model/settings.ts';
import { type Handout, isHeader } from '../../workspace/solutions/given-files.ts';
import type { StudentPolicy } from '../policy/schema.ts';
import { nameForPolicy } from './entry.ts';
import type { UnpackStore } from './store.ts';
import type { StudentFile } from './student-files.ts';
import type { ProblemAttempt } from './submission.ts';

/** One student's files, and the problems to match them to. */
export interface MatchInput {
  readonly student: string;
  readonly files: readonly StudentFile[];
  readonly problems: readonly string[];
  /** The key is a problem's id. */
  readonly handouts: ReadonlyMap<string, Handout>;
  readonly kinds: readonly SourceKind[];
  readonly addLibraries?: LibraryAdder;
  readonly store: UnpackStore;
  /** What the policy already says about this student. */
  readonly decision?: StudentPolicy;
  entryOf(problem: string): string | undefined;
}

export interface ProblemMatch {
  readonly attempt: ProblemAttempt;
  /** The solution's files, with the entry first. If the match failed, these are the files that caused the failure. */
  readonly files: readonly StudentFile[];
  /** The files that the policy could name. If there are any, `withPolicyLine` finishes the message. */
  readonly choices?: readonly StudentFile[];
}

export const ASK_AGAIN = 'Ask for it again, or set a score in the policy.';

const MOST_NAMED = 5;

export function ambiguous(input: MatchInput, files: readonly StudentFile[], cause: string): ProblemMatch {
  const choices = files.filter(({ kind, item, name }) => (kind || isHeader(name)) && item.data);
  if (choices.length === 0) return { attempt: { state: 'ambiguous', message: `${cause} ${ASK_AGAIN}` }, files };
  const message = `${cause} Candidates: ${listOf(files, input)}. To choose,`;
  return { attempt: { state: 'ambiguous', message }, files, choices };
}

export function failed(message: string, files: readonly StudentFile[], choices?: readonly StudentFile[]): ProblemMatch {
  return { attempt: { state: 'error', message }, files, choices };
}

export function listOf(named: readonly StudentFile[], { files }: MatchInput): string {
  const more = named.length > MOST_NAMED ? ` and ${named.length - MOST_NAMED} more` : '';
  return (
    named
      .slice(0, MOST_NAMED)
      .map((file) => nameForPolicy(file, files))
      .join(', ') + more
  );
}
