import type { DetailsMessages } from '../../messages/pages/details.ts';
import type { CaseResult } from '../../model/report/report.ts';

/** Whether the run crashed or passed a limit, so that its output is only what it had printed until then. */
export function wasCutShort({ verdict }: CaseResult): boolean {
  return verdict === 'RE' || verdict === 'TLE' || verdict === 'MLE' || verdict === 'OLE';
}

/** Whether the input is a list of calls. A program's input may look like one, but its evidence differs. */
export function isCall(run: CaseResult): boolean {
  const startsWithCall = /^(?:new )?[\p{L}_$][\p{L}\p{N}_$]*\(/u.test(run.input?.text ?? '');
  // A case that is no call has what was printed, or its hash.
  return startsWithCall && !run.output && run.outputHash === undefined;
}

/** Names what is compared with the answer. */
export function resultLabel(run: CaseResult, words: DetailsMessages): string {
  if (run.difference?.actual.isArgument) return words.argumentAfter;
  return isCall(run) ? words.returned : words.output;
}
