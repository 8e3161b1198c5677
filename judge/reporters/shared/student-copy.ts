import { feedbackMessages } from '../../messages/pages/feedback.ts';
import { redactResult } from '../../model/report/redact-result.ts';
import type { CaseResult, Result } from '../../model/report/report.ts';
import { hasFailed, isRedacted } from '../../model/report/result.ts';
import { translateResult } from './translate.ts';
import type { View } from './view.ts';

/**
 * Returns as much of a result as its student may see. A hidden case loses its data, and its position in the file
 * replaces its name, because a name such as `n14` gives the input away. `view.reveal` spares the cases that failed.
 */
export function studentCopyOf(result: Result, view: View): Result {
  const isShown = (run: CaseResult): boolean => run.sample || (view.reveal === true && isOwnFailure(run));
  // Redacting spares samples, and the library files in which they crashed, so a revealed case passes as a sample.
  const redacted = redactResult({ ...result, cases: result.cases.map((run) => ({ ...run, sample: isShown(run) })) });
  const cases = redacted.cases.map((run, index): CaseResult => {
    if (run.sample) return { ...run, sample: result.cases[index]?.sample === true };
    return { ...run, name: feedbackMessages(view).hiddenCase(index + 1) };
  });
  return translateResult({ ...redacted, cases }, view);
}

/** The entry file's name as the student wrote it. Its name in a download may hold a teammate's id. */
export function ownFileNameOf({ sources }: Result): string | undefined {
  return sources?.[0]?.path;
}

/** Returns each different hint of the cases that failed. */
export function hintsOf(cases: readonly CaseResult[]): string[] {
  return [...new Set(cases.flatMap((run) => (hasFailed(run) && run.hint) || []))];
}

/** A JE is not the student's failure. A case that is already redacted has nothing to reveal but its name. */
function isOwnFailure(run: CaseResult): boolean {
  return hasFailed(run) && run.verdict !== 'JE' && !isRedacted(run);
}
