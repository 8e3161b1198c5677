import type { Measurement } from '../execution.ts';
import type { Limits } from '../problem.ts';
import type { CaseResult, CaseVerdict } from '../report/report.ts';

/** One run of `judge exec`. */
export interface ExecRun extends Measurement {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  readonly limits: Limits;
  /** The problem that gave the limits. Without one, they are the defaults. */
  readonly problem?: string;
  /** The limit that the run passed, or its crash. */
  readonly failure?: CaseVerdict;
  /** The verdict on the case, if the input was a case. */
  readonly result?: CaseResult;
}
