import type { SourceLine } from '../execution.ts';

export interface ProfileReport {
  readonly problem: string;
  readonly solution: string;
  readonly limitMs: number;
  /** The largest share comes first. It is empty where `profiledRun` has no samples, or is null. */
  readonly lines: readonly HotLine[];
  /** The time that no line of the solution can be given, the largest share first. */
  readonly elsewhere: readonly { readonly name: string; readonly share: number }[];
  /** Null for a language whose lines cannot be profiled. */
  readonly profiledRun: ProfiledRun | null;
  readonly growth: Growth;
  /** What a case's `n` counts. */
  readonly sizeBy: 'first-number' | 'length';
  /** The cases that were run, the smallest first. */
  readonly timings: readonly Timing[];
  readonly casesNotRun: number;
  /** The text of each file that has a hot line. */
  readonly sources: Readonly<Record<string, string>>;
}

export interface HotLine extends SourceLine {
  /** From 0 to 1. */
  readonly share: number;
  /** The first and last line of the statement, which is timed as a whole. `line` is in its middle. */
  readonly span: readonly [number, number];
}

export interface ProfiledRun {
  readonly case: string;
  readonly cpuMs: number;
  readonly ending: 'finished' | 'failed' | 'time' | 'memory' | 'output';
  readonly samples: number;
  /** Why the run failed, or why it left no profile. */
  readonly message?: string;
}

export interface Timing {
  readonly case: string;
  readonly n: number;
  readonly cpuMs: number;
  /** A timed-out case would need more than `cpuMs`. One that failed, or waited until the clock stopped it, says nothing about time. */
  readonly ending: 'finished' | 'timed-out' | 'waiting' | 'failed';
}

export type Growth = NamedGrowth | UndecidedGrowth;

export interface NamedGrowth {
  /** `n` includes n log n, which timings cannot tell from it. */
  readonly model: 'n' | 'n^2' | 'n^3' | 'exponential';
  /** How many times the work grows when n doubles or, for `exponential`, when n grows by 1. */
  readonly factor: number;
  readonly startUpMs: number;
  /** The times of the sizes that did not finish, or else of a size beyond the cases. Null is over a thousand years. */
  readonly estimates: readonly { readonly n: number; readonly cpuMs: number | null }[];
  /** The curve only just reaches a case that was stopped, so the true times may be far longer. */
  readonly isLowerBound: boolean;
}

export interface UndecidedGrowth {
  readonly model: null;
  readonly reason: 'too-fast' | 'too-few-sizes' | 'unexplained' | 'ambiguous';
}

const ENDING_RANKS = { failed: 0, finished: 1, waiting: 2, 'timed-out': 3 };

/** Keeps the slowest case of each size, in the order of size, because growth is a matter of the worst case. */
export function slowestBySize(timings: readonly Timing[]): Timing[] {
  const sorted = timings.toSorted(
    (a, b) => a.n - b.n || ENDING_RANKS[a.ending] - ENDING_RANKS[b.ending] || a.cpuMs - b.cpuMs,
  );
  return sorted.filter(({ n }, index) => sorted[index + 1]?.n !== n);
}
