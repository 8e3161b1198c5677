// A run of one problem must not cost a solver the report of all the others, so that report stays under another name.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { statOf } from '../../../files/paths.ts';
import { readOptional } from '../../../files/text.ts';
import type { Report } from '../../../model/report/report.ts';
import { counted } from '../../../model/units.ts';
import { FORMATS } from '../../../reporters/formats/formats.ts';
import { type Extras, type Output, publish, say, shownPath } from '../../output.ts';

const NAMES = Object.values(FORMATS).flatMap(({ fileName }) => fileName ?? []);
const keptNameOf = (name: string): string => `full-${name}`;

/** Publishes a run's report. `isWhole` says that the run was to judge everything, and then the kept report goes. */
export async function publishKeepingFullReport(
  report: Report,
  output: Output,
  extras: Extras,
  isWhole: boolean,
): Promise<void> {
  const outdated = NAMES.map(keptNameOf);
  if (isWhole && report.complete) return publish(report, output, { ...extras, outdated });
  const pathOf = (name: string): string => join(output.folder, name);
  const replaced = [...output.formats.keys()].flatMap((format) => FORMATS[format].fileName ?? []);
  // A redacted folder must hold no hidden data, and a full report does.
  const count = replaced.length === 0 || output.redact ? 0 : countProblems(pathOf('report.json'));
  if (count <= report.problems.length || count < countProblems(pathOf(keptNameOf('report.json'))))
    return publish(report, output, extras);
  const kept = NAMES.filter((name) => statOf(pathOf(name))?.isFile());
  const files = Object.fromEntries(kept.map((name) => [keptNameOf(name), readFileSync(pathOf(name))]));
  await publish(report, output, { ...extras, files, outdated });
  if (!output.json)
    say(`The earlier report of ${counted(count, 'problem')} is kept as ${shownPath(pathOf(keptNameOf('report.*')))}.`);
}

/** Gives 0 for a file that is not the report of a solver's run. */
function countProblems(path: string): number {
  try {
    const { problems, students }: Report = JSON.parse(readOptional(path) ?? '');
    return students ? 0 : problems.length;
  } catch {
    return 0;
  }
}
