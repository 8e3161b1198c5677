// A run over many problems is reported by its failures, since nobody reads hundreds of tables.
import type { CaseResult, Report, Result } from '../../model/report/report.ts';
import { decidingCase } from '../../model/report/result.ts';
import { shownCommand } from './shell.ts';

const MAX_PROBLEMS_IN_FULL = 20;

export function isLargeRun({ students, results }: Report): boolean {
  return !students && new Set(results.map(({ problem }) => problem)).size > MAX_PROBLEMS_IN_FULL;
}

/** Of the cases that failed as the deciding one did, the one with the shortest input. The earlier one wins a tie. */
export function smallestFailure({ cases }: Pick<Result, 'cases'>): CaseResult | undefined {
  const deciding = decidingCase(cases);
  if (deciding?.inputBytes === undefined || deciding.verdict === 'JE') return deciding;
  const sizeOf = ({ inputBytes = Infinity }: CaseResult): number => inputBytes;
  return cases
    .filter(({ verdict }) => verdict === deciding.verdict)
    .reduce((smallest, run) => (sizeOf(run) < sizeOf(smallest) ? run : smallest));
}

/** The command that shows a failure again. Without `directory`, it is for the workspace's top folder. */
export function rerunCommand(result: Result, { timeScale }: Report, directory?: string): string {
  const name = smallestFailure(result)?.name;
  return shownCommand([
    'judge',
    ...(directory === undefined ? [] : ['-C', directory]),
    ...['run', result.solution.replace(/^-/, './-')],
    ...(name === undefined ? [] : ['--case', name]),
    ...(timeScale === 1 ? [] : ['--time-scale', String(timeScale)]),
    // A new report would replace the list of failures that the reader is working through.
    ...['--format', 'none'],
  ]);
}
