import { ORIGIN } from '../messages/origin.ts';
import { store } from '../messages/stored.ts';
import type { Problem } from '../model/problem.ts';
import type { Report, ReportSample } from '../model/report/report.ts';
import { compareText } from '../model/report/result.ts';
import { MB } from '../model/units.ts';
import { excerptSamples } from './evidence.ts';
import { excerptStatement } from './statement/excerpt.ts';

const REPORT_IMAGE_BYTES = 8 * MB;

/** Problems as a report lists them. `judgedSamples` has, by problem, the samples with any data that was generated. */
export async function headingsOf(
  problems: readonly Problem[],
  judgedSamples?: ReadonlyMap<string, ReportSample[]>,
): Promise<Report['problems']> {
  const room = { leftBytes: REPORT_IMAGE_BYTES };
  const headings: Report['problems'] = [];
  // The problems take turns, so that the same images fit in every run.
  for (const problem of problems.toSorted((a, b) => compareText(a.id, b.id))) {
    const { id, title, url, origin, statement } = problem;
    const samples = judgedSamples?.get(id) ?? excerptSamples(problem, problem.cases);
    headings.push({
      id,
      title,
      ...(url && { url }),
      ...(origin && store('origin', ORIGIN.cases({ origin }))),
      ...(statement && { statement: await excerptStatement(statement, room) }),
      ...(samples.length > 0 && { samples }),
    });
  }
  return headings;
}
