// A run of one problem must not cost a solver the report of all the others, so that report stays under another name.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FULL_PREFIX } from '../../../classroom/report-folder.ts';
import { statOf } from '../../../files/paths.ts';
import { readOptional } from '../../../files/text.ts';
import type { Report } from '../../../model/report/report.ts';
import { counted } from '../../../model/units.ts';
import { FORMATS } from '../../../reporters/formats/formats.ts';
import { type Extras, type Output, publish, say, shownPath } from '../../output.ts';

const NAMES = Object.values(FORMATS).flatMap(({ fileName }) => fileName ?? []);
const keptNameOf = (name: string): string => FULL_PREFIX + name;
const KEPT_NAMES = NAMES.map(keptNameOf);

/** Publishes the report of a run that judged everything. Its report.json makes the kept files outdated. */
export function publishFullReport(report: Report, output: Output, extras: Extras): Promise<void> {
  return publish(report, output, output.formats.has('json') ? { ...extras, outdated: KEPT_NAMES } : extras);
}

/** Publishes a run's report, and keeps the earlier one if that has more problems. */
export async function publishKeepingFullReport(report: Report, output: Output, extras: Extras): Promise<void> {
  const pathOf = (name: string): string => join(output.folder, name);
  const writesFiles = [...output.formats.keys()].some((format) => FORMATS[format].fileName);
  // A redacted folder must hold no hidden data, and a full report does.
  const earlier = writesFiles && !output.redact ? readOptional(pathOf('report.json')) : undefined;
  const count = countProblems(earlier);
  const isBestSoFar = (): boolean => {
    // A run that wrote no JSON has left report.json as it was, beside pages of fewer problems.
    const kept = readOptional(pathOf(keptNameOf('report.json')));
    return kept !== earlier && count >= countProblems(kept);
  };
  if (count <= report.problems.length || !isBestSoFar()) return publish(report, output, extras);
  const names = NAMES.filter((name) => statOf(pathOf(name))?.isFile());
  const files = Object.fromEntries(names.map((name) => [keptNameOf(name), readFileSync(pathOf(name))]));
  await publish(report, output, { ...extras, files, outdated: KEPT_NAMES });
  if (!output.json)
    say(`The earlier report of ${counted(count, 'problem')} is kept as ${shownPath(pathOf(keptNameOf('report.*')))}.`);
}

/** Gives 0 for a text that is not the report of a solver's run. */
function countProblems(json = ''): number {
  try {
    const { problems, students }: Report = JSON.parse(json);
    return students ? 0 : problems.length;
  } catch {
    return 0;
  }
}
