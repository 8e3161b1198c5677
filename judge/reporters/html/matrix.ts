import type { CaseResult } from '../../model/report/report.ts';
import type { PageResult } from './packing.ts';

export type MatrixColumn = Pick<CaseResult, 'name' | 'group' | 'sample'>;

export interface MatrixRow {
  readonly result: PageResult;
  /** The case for each column. In a merged or unfinished report, a result may lack some cases. */
  readonly runs: readonly (CaseResult | undefined)[];
}

/** One problem's solutions × cases. */
export interface Matrix {
  readonly columns: readonly MatrixColumn[];
  readonly rows: readonly MatrixRow[];
}

export function matrixOf(results: readonly PageResult[]): Matrix {
  const fullestFirst = results.toSorted((a, b) => b.cases.length - a.cases.length);
  const columns = new Map(fullestFirst.flatMap(({ cases }) => cases.map(keyed)));
  const keys = [...columns.keys()];
  const rows = results.map((result) => {
    const runs = new Map(result.cases.map(keyed));
    return { result, runs: keys.map((key) => runs.get(key)) };
  });
  return { columns: [...columns.values()], rows };
}

/** A skipped case has no time, and the time of a JE says nothing about the solution. */
export function wasMeasured(run: CaseResult | undefined): run is CaseResult {
  return run !== undefined && run.verdict !== 'SKIP' && run.verdict !== 'JE';
}

function keyed(run: CaseResult): [string, CaseResult] {
  return [`${run.inputHash} ${run.name}`, run];
}
