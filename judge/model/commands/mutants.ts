import type { CaseResult } from '../report/report.ts';
import type { SavedCase } from './stress.ts';

export type MutationKind = 'comparison' | 'bound' | 'constant' | 'operator' | 'condition' | 'word';

/** One small change to the reference. `before` and `after` are the whole lines that it touches. */
export interface Mutation {
  readonly kind: MutationKind;
  readonly file: string;
  readonly line: number;
  readonly before: string;
  readonly after: string;
}

/** A valid input that the reference passes, with the mutants that pass every case but fail on it. */
export interface Gap {
  readonly mutations: readonly Mutation[];
  readonly input: string;
  readonly answer: string;
  /** The first mutant's result on the input. */
  readonly result: CaseResult;
  readonly saved?: SavedCase;
  /** Why `--save` could not add the input. */
  readonly saveError?: string;
}

/** What became of the mutants. The other numbers, and the length of `survivors`, add up to `total`. */
export interface MutantTally {
  readonly total: number;
  /** These mutants failed a case. */
  readonly caught: number;
  /** These mutants were stopped on a case for being much slower than the reference. */
  readonly tooSlow: number;
  readonly notBuilt: number;
  /** These mutants got a judge error. */
  readonly notJudged: number;
  /** The time ran out before these mutants had been through the cases. */
  readonly notTried: number;
  /** These mutants pass every case, and an input shows them to be wrong. */
  readonly wrong: number;
  /** These mutants pass every case, and none of the `inputs` that they were tried on shows them to be wrong. */
  readonly survivors: readonly (Mutation & { readonly inputs: number })[];
}
