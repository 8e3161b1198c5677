import type { Lang } from '../../messages/message.ts';
import { VERDICT_NAMES } from '../../messages/pages/verdict-names.ts';
import type { CaseResult } from '../../model/report/report.ts';

export { LANGS, type Lang } from '../../messages/message.ts';

/** The reader's preferences. A format depends only on these and on the report. */
export interface View {
  readonly lang?: Lang;
  /** A student's page shows the hidden cases that the student failed. */
  readonly reveal?: boolean;
}

type Code = CaseResult['verdict'];

export function verdictName(verdict: Code, { lang = 'en' }: View): string {
  return VERDICT_NAMES[verdict][lang];
}

/** The verdict's code. For a Korean reader, the Korean name follows it. */
export function verdictLabel(verdict: Code, view: View): string {
  return view.lang === 'ko' ? `${verdict} ${verdictName(verdict, view)}` : verdict;
}
