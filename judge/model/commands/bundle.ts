import type { CaseResult } from '../report/report.ts';

/** How a bundle did on its problem's cases. */
export interface BundleCheck {
  readonly problem: string;
  readonly caseCount: number;
  /** The bundle's results on the cases that the original fails too. */
  readonly sharedFailures: readonly CaseResult[];
  /** The bundle's result on the first case that only the original passes. */
  readonly regression?: CaseResult;
}
