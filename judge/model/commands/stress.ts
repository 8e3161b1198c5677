import type { CaseResult, Result } from '../report/report.ts';

/** What `judge stress` found, as `--json` prints it. */
export interface StressReport {
  readonly problem: string;
  readonly solution: string;
  readonly seed: number;
  readonly outcome: 'passed' | 'failed' | 'CE' | 'JE';
  /** This is false after Ctrl-C. */
  readonly complete: boolean;
  /** The compiler's words for a CE, or the cause of a JE. */
  readonly message?: string;
  /** Inputs generated, up to the first failure. */
  readonly generated: number;
  /** How many of those inputs are different from each other. */
  readonly distinct: number;
  /** This is 0 if the generators take only a seed. */
  readonly largestSize: number;
  /** How many times any program was run, including while shrinking. */
  readonly runs: number;
  readonly failure?: StressFailure;
  readonly saved?: SavedCase;
}

/** What `judge stress FOLDER` found, as `--json` prints it. */
export interface FolderStressReport {
  /** This is false after Ctrl-C. */
  readonly complete: boolean;
  /** One report for each solution that passes every case. */
  readonly reports: readonly StressReport[];
  readonly skipped: readonly SkippedSolution[];
}

export interface SkippedSolution {
  readonly problem: string;
  readonly solution: string;
  readonly reason: 'not-accepted' | 'reference' | 'no-generator' | 'no-reference' | 'judge-error';
  /** The verdict of a solution that is not accepted. */
  readonly verdict?: Result['verdict'];
  /** The cause of a judge error. */
  readonly message?: string;
}

export interface StressFailure {
  /** The generator's arguments for the input that failed first, and that input's length. */
  readonly original: {
    readonly seed: number;
    readonly size: number;
    readonly call: string;
    readonly sizeBytes: number;
  };
  readonly shrinking: 'finished' | 'out-of-time' | 'interrupted' | 'no-validator';
  readonly input: string;
  readonly sizeBytes: number;
  readonly answer: string;
  readonly result: CaseResult;
}

export interface SavedCase {
  readonly name: string;
  readonly group: string | null;
  /** The file that was changed. It is missing if the problem already had the case. */
  readonly file?: string;
}

export type StressProgress =
  | { readonly stage: 'search'; readonly distinct: number; readonly size: number }
  | { readonly stage: 'shrink'; readonly sizeBytes: number };
