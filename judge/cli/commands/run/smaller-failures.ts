import type { Report, Result } from '../../../model/report/report.ts';
import { identityOf } from '../../../model/report/result.ts';
import { smallestFailure } from '../../../reporters/shared/large-run.ts';
import { needsExplaining } from '../../../reporters/shared/outline.ts';
import type { SelectedWork } from '../../../workspace/selection.ts';

/** An input of this size is already easy to read. */
const SMALL_INPUT_BYTES = 64;
/** A case that passes a limit is large by nature, and slow to run. */
const SEARCHED: readonly Result['verdict'][] = ['WA', 'PE', 'RE'];

/**
 * Runs the cases that a failure skipped, and adds the smallest one that fails in the same way. A skipped case comes
 * after the deciding one and can change no score, so every verdict and score stays as it is.
 */
export async function addSmallerFailures(
  report: Report,
  work: SelectedWork,
  gradeAllCases: (some: SelectedWork) => Promise<Report>,
): Promise<Report> {
  const wanted = new Set(report.results.filter(mayFailOnSmaller).map(identityOf));
  const solutions = work.solutions.filter(({ problem, path }) => wanted.has(identityOf({ problem, solution: path })));
  if (solutions.length === 0) return report;
  const searched = (await gradeAllCases({ ...work, solutions })).results.filter(({ finished }) => finished);
  const casesById = new Map(searched.map((result) => [identityOf(result), result.cases]));
  const addSmallest = (result: Result): Result => {
    const all = casesById.get(identityOf(result));
    if (!all) return result;
    const cases = result.cases.map((run, position) => {
      const again = all[position];
      return run.verdict === 'SKIP' && again?.verdict === result.verdict ? again : run;
    });
    const smallest = smallestFailure({ cases });
    return { ...result, cases: result.cases.map((run) => (run.name === smallest?.name ? smallest : run)) };
  };
  return { ...report, results: report.results.map(addSmallest) };
}

function mayFailOnSmaller(result: Result): boolean {
  if (!needsExplaining(result) || !SEARCHED.includes(result.verdict)) return false;
  const isSmall = (smallestFailure(result)?.inputBytes ?? 0) <= SMALL_INPUT_BYTES;
  return !isSmall && result.cases.some(({ verdict }) => verdict === 'SKIP');
}
