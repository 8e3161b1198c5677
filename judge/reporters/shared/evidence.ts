import type { CaseResult } from '../../model/report/report.ts';

/** Whether the run crashed or passed a limit, so that its output is only what it had printed until then. */
export function wasCutShort({ verdict }: CaseResult): boolean {
  return verdict === 'RE' || verdict === 'TLE' || verdict === 'MLE' || verdict === 'OLE';
}

/** Whether the input is a list of calls. A program's input may look like one, but its evidence differs. */
export function isCall(run: CaseResult): boolean {
  const opening = /^(?:new )?[\p{L}_$][\p{L}\p{N}_$]*\(/u.exec(run.input?.text ?? '')?.[0];
  if (opening === undefined || run.output) return false;
  return wasCutShort(run) || run.message.startsWith(opening) || run.message.startsWith('step ');
}
