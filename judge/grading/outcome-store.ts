import type { Message } from '../messages/message.ts';
import type { Case, CompilerWarning, Limits, Problem, Solution, Source } from '../model/problem.ts';
import type { CaseResult } from '../model/report/report.ts';
import { groupsSettledBy } from '../model/score.ts';
import { skippedCase } from './result.ts';

/** Finds the outcomes of an earlier grading. They are reused even near a limit. A JE is never stored. */
export type OutcomeStore = (query: OutcomeQuery) => Promise<StoredOutcomes>;

export interface OutcomeQuery {
  readonly solution: Solution;
  readonly source: Source;
  readonly problem: Problem;
  /** The cases with their data, after generation. Every solution of a problem gets the same array. */
  readonly cases: readonly Case[];
  readonly limits: Limits;
}

/** Stored outcomes for one source file under one set of limits. */
export interface StoredOutcomes {
  readonly compileError?: Message;
  readonly warnings?: readonly CompilerWarning[];
  /** The source has earned points on one of the cases. */
  readonly hasEarned: boolean;
  find(testCase: Case): CaseResult | undefined;
  /** Also finds a failure that should be run again. */
  findLatest(testCase: Case): CaseResult | undefined;
  add(testCase: Case, result: CaseResult): void;
  setWarnings(warnings: readonly CompilerWarning[]): void;
  addCompileError(message: Message): void;
}

/** Gives every case's result if the stored outcomes cover all of them. The solution then needs no build. */
export function replay(
  find: StoredOutcomes['find'],
  { groups }: Problem,
  { cases, allCases }: { readonly cases: readonly Case[]; readonly allCases: boolean },
): CaseResult[] | undefined {
  const settled = new Set<string | null>();
  const results: CaseResult[] = [];
  for (const testCase of cases) {
    const result = !testCase.sample && settled.has(testCase.group) ? skippedCase(testCase) : find(testCase);
    if (!result) return undefined;
    if (!allCases) for (const name of groupsSettledBy(groups, result)) settled.add(name);
    results.push(result);
  }
  return results;
}
