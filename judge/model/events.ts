import type { CaseResult, Result } from './report/report.ts';

/** `index` is a solution's place in the plan, and `position` a case's place among that solution's cases. */
export type JudgeEvent =
  | { readonly type: 'planned'; readonly solutions: readonly PlannedSolution[] }
  | { readonly type: 'building'; readonly index: number }
  | { readonly type: 'listed'; readonly index: number; readonly caseCount: number }
  | { readonly type: 'generating'; readonly index: number; readonly done: number; readonly total: number }
  | { readonly type: 'case-started'; readonly index: number; readonly position: number }
  | { readonly type: 'case-finished'; readonly index: number; readonly position: number; readonly case: CaseResult }
  | { readonly type: 'finished'; readonly index: number; readonly result: Result };

export interface PlannedSolution {
  readonly problem: string;
  readonly solution: string;
  readonly student?: string;
  /** With unit tests, only the event `listed` may tell it. */
  readonly caseCount?: number;
}
