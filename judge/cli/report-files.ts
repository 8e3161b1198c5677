import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  ASSIGNMENT_RECORD,
  FEEDBACK_ZIP,
  FILLED_GRADEBOOK,
  GRADES,
  isFeedback,
  KEPT,
  reportFolder,
  reportPathsIn,
} from '../classroom/report-folder.ts';
import { contentOf } from '../files/content.ts';
import { type KeptFile, type OutputFolder, writeOutput } from '../files/output-folder.ts';
import { readOptional } from '../files/text.ts';
import type { Content } from '../model/content.ts';
import type { Report } from '../model/report/report.ts';
import { FORMATS, type Render, type ReportFormat } from '../reporters/formats/formats.ts';
import { jsonBytes } from '../reporters/formats/json.ts';
import type { View } from '../reporters/shared/view.ts';

export interface ReportTarget {
  readonly folder: string;
  /** The workspace's folder, from which the report's paths start. */
  readonly root: string;
  readonly formats: ReadonlyMap<ReportFormat, Render>;
  readonly redact: boolean;
  readonly view: View;
  /** Says whether the command reads this file. */
  readonly isInput: (path: string) => boolean;
}

export interface ExtraFiles {
  /** More files to write, by file name. */
  readonly files?: Readonly<Record<string, string | Buffer>>;
  /** Says whether a file or folder must be left as it is. */
  readonly spares?: (path: string) => boolean;
  /** The names of earlier files that this report makes wrong. They go unless they are written again. */
  readonly outdated?: readonly string[];
}

interface Written {
  readonly names: readonly string[];
  readonly warnings: readonly string[];
}

const SHEETS = [GRADES, FILLED_GRADEBOOK];
const KEPT_SHEET = /^(grades|gradebook)(-\d+)?\.csv$/;
const WHERE_GRADES_BELONG =
  'A grade that is typed there does not count. Put it under "students" in the assignment file or the --policy file, as in "ID: { score: { PROBLEM: 80 }, reason: appeal }".';

/** Writes the report's files. A class also gets grades.csv and its feedback, whatever the formats. */
export async function writeReportFiles(report: Report, output: ReportTarget, extras: ExtraFiles): Promise<Written> {
  const { folder, view, redact } = output;
  const isSpared = (name: string): boolean => extras.spares?.(join(folder, name)) === true;
  const files = new Map<string, Content>();
  const add = (name: string | undefined, render: () => string | Buffer): void => {
    if (name && !isSpared(name)) files.set(name, contentOf(render()));
  };
  for (const [name, render] of output.formats)
    add(FORMATS[name].fileName, () => (name === 'json' ? jsonBytes(report) : render(report, view)));
  for (const [name, text] of Object.entries(extras.files ?? {})) add(name, () => text);
  const isClass = report.students !== undefined && !report.assignment?.dryRun && !isSpared('feedback');
  if (files.size === 0 && !isClass) return { names: [], warnings: [] };

  const warnings: string[] = [];
  let target = reportFolder(folder);
  let pages: Iterable<[string, Content]> = [];
  if (isClass) {
    const { renderGrades } = await import('../reporters/formats/grades.ts');
    const { zipFeedback } = await import('../classroom/publish/feedback-zip.ts');
    target = withKnownGrades(target, renderGrades);
    add(GRADES, () => renderGrades(report));
    pages = (await import('../classroom/publish/feedback.ts')).feedbackPages(report, view);
    const zip = await zipFeedback(report, view);
    if (zip.bytes) files.set(FEEDBACK_ZIP, contentOf(zip.bytes));
    warnings.push(...zip.warnings);
  }
  const hidden = redact ? await import('../classroom/hidden-data.ts') : undefined;
  const keptFolder = join(hidden?.privateFolderOf(output) ?? folder, KEPT);
  const movedTo = hidden?.moveHiddenDataOut(output);
  if (movedTo) warnings.push(`${KEPT}/ may hold hidden data, so it was moved to ${movedTo}.`);
  const kept = writeOutput(target, {
    files: chain(files, pages),
    unrecorded: isClass || redact ? reportPathsIn(folder) : [],
    removes({ path, redacted }) {
      const isOutdated = (isClass && isFeedback(path)) || extras.outdated?.includes(path) === true;
      const mayLeak = redact && !redacted && !SHEETS.includes(path);
      return (isOutdated || mayLeak) && path !== ASSIGNMENT_RECORD && !output.isInput(join(folder, path));
    },
    keepsAt: (path) => join(keptFolder, path),
    redacted: report.redacted,
  });
  warnings.push(...keptWarnings(kept, keptFolder), ...(isClass ? keptSheetWarnings(keptFolder) : []));
  return { names: [...files.keys(), ...(isClass ? ['feedback/'] : [])], warnings };
}

/** A grades.csv that no record lists is unedited if the report beside it gives the same text. */
function withKnownGrades(folder: OutputFolder, renderGrades: (report: Report) => string): OutputFolder {
  const read = (name: string): string => readOptional(join(folder.path, name)) ?? '';
  const isAsRendered = (): boolean => {
    try {
      return read(GRADES) === renderGrades(JSON.parse(read('report.json')));
    } catch {
      return false;
    }
  };
  return {
    ...folder,
    recognise: (path) => (path === GRADES && isAsRendered() ? 'judge' : (folder.recognise?.(path) ?? 'user')),
  };
}

function* chain<Item>(...lists: readonly Iterable<Item>[]): Generator<Item> {
  for (const list of lists) yield* list;
}

function keptWarnings(kept: readonly KeptFile[], keptFolder: string): string[] {
  const unknown = kept.find(({ author }) => author === 'unknown');
  const edited = kept.filter(({ author }) => author !== 'unknown');
  return [
    ...edited.map(({ path, keptAt }) => `${path} was changed by hand, so your version is kept as ${keptAt}.`),
    ...(unknown ? [`No record says whether the earlier reports were edited, so they are kept in ${keptFolder}.`] : []),
  ];
}

/** Every regrade repeats this until the sheet is deleted, so that a typed grade is not forgotten. */
function keptSheetWarnings(keptFolder: string): string[] {
  const sheets = existsSync(keptFolder) ? readdirSync(keptFolder).filter((name) => KEPT_SHEET.test(name)) : [];
  if (sheets.length === 0) return [];
  return [
    `Check ${sheets.join(' and ')} in ${keptFolder} for your edits, and delete each sheet when you are done. ${WHERE_GRADES_BELONG}`,
  ];
}
