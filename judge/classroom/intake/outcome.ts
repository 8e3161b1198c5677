import { nameForPolicy } from './entry.ts';
import type { Store } from './store.ts';
import type { StudentFile } from './student-files.ts';
import type { Attempt } from './submission.ts';

/** One student's files, and what to match them to. */
export interface Work {
  readonly student: string;
  readonly files: readonly StudentFile[];
  readonly problems: readonly string[];
  readonly store: Store;
  entryOf(problem: string): string | undefined;
}

export interface Outcome {
  readonly attempt: Attempt;
  /** The source's files, entry first; or those that stand in the way. */
  readonly files: readonly StudentFile[];
}

export const ASK_AGAIN = 'Ask for it again, or set a score in the policy.';

const MOST_NAMED = 5;

export function ambiguous(work: Work, problem: string, files: readonly StudentFile[], cause: string): Outcome {
  const example = files.find(({ kind }) => kind);
  const mend = example
    ? `Candidates: ${listOf(files, work)}. To choose, ${policyLine(work, problem, example)}`
    : ASK_AGAIN;
  return { attempt: { state: 'ambiguous', message: `${cause} ${mend}` }, files };
}

export function failed(message: string, files: readonly StudentFile[]): Outcome {
  return { attempt: { state: 'error', message }, files };
}

export function listOf(named: readonly StudentFile[], { files }: Work): string {
  const more = named.length > MOST_NAMED ? ` and ${named.length - MOST_NAMED} more` : '';
  return (
    named
      .slice(0, MOST_NAMED)
      .map((file) => nameForPolicy(file, files))
      .join(', ') + more
  );
}

export function policyLine({ student, files }: Work, problem: string, file: StudentFile): string {
  const scalar = (text: string): string =>
    /^[\p{L}\p{N}_][\p{L}\p{N}_./+-]*$/u.test(text) ? text : JSON.stringify(text);
  const line = `${scalar(student)}: { entry: { ${scalar(problem)}: ${scalar(nameForPolicy(file, files))} } }`;
  return `put this under \`students:\` in the policy: ${line}`;
}
