import { join, relative, resolve } from 'node:path';
import type { ClassWriter } from '../classroom/publish/class-folder.ts';
import { reportFolder } from '../classroom/report-folder.ts';
import { refuseConflicts } from '../files/output-folder.ts';
import { isSameFile } from '../files/paths.ts';
import { prepareFolder } from '../files/write.ts';
import type { Part } from '../messages/message.ts';
import { word } from '../messages/words.ts';
import { InputError } from '../model/diagnostic.ts';
import type { JudgeEvent } from '../model/events.ts';
import type { Report } from '../model/report/report.ts';
import { didYouMean } from '../model/suggest.ts';
import {
  DEFAULT_FORMATS,
  FORMATS,
  isReportFormat,
  type Render,
  type ReportFormat,
} from '../reporters/formats/formats.ts';
import { renderAnnotations } from '../reporters/formats/github.ts';
import { jsonBytes } from '../reporters/formats/json.ts';
import { renderMarkdown } from '../reporters/markdown/report.ts';
import { plainText } from '../reporters/shared/plain-text.ts';
import type { Lang, View } from '../reporters/shared/view.ts';
import { createProgress } from '../reporters/terminal/progress/progress.ts';
import { noticeLines, renderTerminal } from '../reporters/terminal/report.ts';
import { dim, styleOf, type TerminalStyle } from '../reporters/terminal/style.ts';
import { appendSummary, folderInRepository } from './github-step.ts';
import { findRootOrHere } from './locate.ts';
import { type ExtraFiles, type ReportTarget, writeReportFiles } from './report-files.ts';
import type { OutputFlags } from './shared-options.ts';

export interface Output extends ReportTarget {
  readonly json: boolean;
  /** The value of `-C`, which a printed command repeats. */
  readonly directory?: string;
}

/** What a command adds to the usual output. None of it is redacted. */
export interface Extras extends ExtraFiles {
  /** Returns the text to print in place of the results. With `--redact`, it gets the redacted report. */
  readonly terminal?: (style: TerminalStyle, report: Report) => string;
  /** Returns Markdown that goes before the report in GitHub's step summary. */
  readonly summary?: (maxBytes: number) => string;
}

interface OutputPlan {
  /** The names of the files that the command writes beside those of its formats. */
  readonly names?: readonly string[];
  /** The paths of the reports that the command reads. */
  readonly inputs?: readonly string[];
}

/** Checks the flags, loads the formats, and makes and checks the folder, before anything runs. */
export async function prepareOutput(
  flags: OutputFlags & Pick<View, 'reveal'>,
  defaultFolder: string,
  { names: otherNames = [], inputs = [] }: OutputPlan = {},
): Promise<Output> {
  const names = flags.format?.filter((name) => name !== 'none').map(parseFormat) ?? DEFAULT_FORMATS;
  const formats = new Map<ReportFormat, Render>();
  for (const name of names) formats.set(name, await FORMATS[name].load());
  const folder = resolve(flags.out ?? defaultFolder);
  const { json = false, redact = false, reveal = false } = flags;
  const isInput = (path: string): boolean => inputs.some((input) => isSameFile(input, path));
  const view = { ...viewOf(flags), reveal };
  const output = {
    folder,
    root: findRootOrHere(flags),
    formats,
    json,
    redact,
    view,
    isInput,
    directory: flags.directory,
  };
  const fileNames = [...names.flatMap((name) => FORMATS[name].fileName ?? []), ...otherNames];
  if (fileNames.length === 0) return output;
  prepareFolder(folder);
  refuseConflicts(
    reportFolder(folder),
    fileNames.filter((name) => !isInput(join(folder, name))),
    ['user'],
  );
  if (redact) (await import('../classroom/hidden-data.ts')).refuseFullReports(output, inputs);
  return output;
}

/** Prints the report, and writes its files. */
export async function publish(whole: Report, output: Output, extras: Extras = {}): Promise<void> {
  const { folder, formats, json, view } = output;
  const report = output.redact ? (await import('../model/report/redact.ts')).redactReport(whole) : whole;
  if (view.reveal && report.redacted) warn('--reveal shows nothing, because the report is redacted.');
  const style = { ...styleOf(process.stdout), ...view };
  process.stdout.write(
    json ? jsonBytes(report) : (extras.terminal?.(style, report) ?? renderTerminal(report, style, output.directory)),
  );
  if (json || extras.terminal) for (const text of report.warnings) warn(text);
  const written = await writeReportFiles(report, output, extras);
  if (formats.has('github')) reportToGithub(report, output, extras);
  if (!json && written.names.length > 0) say(dim(`Wrote ${listIn(folder, written.names)}`, style));
  for (const text of written.warnings) warn(text);
}

/** Returns `publish` in the form that `publishClass` calls. */
export function createClassWriter(output: Output, extras: Extras = {}): ClassWriter {
  return async (report, { files, outdated }, keepsEarlier) => {
    const spares = keepsEarlier ? () => true : extras.spares;
    await publish(report, output, { ...extras, files: { ...extras.files, ...files }, outdated, spares });
    if (keepsEarlier) warn('The files of the last whole run are as they were. Run the command again to resume.');
  };
}

/** The language is that of `--lang`, or else the locale's. The first locale variable that is set decides. */
export function viewOf({ lang }: { readonly lang?: Lang }, env: NodeJS.ProcessEnv = process.env): View {
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || '';
  return { lang: lang ?? (/^ko(?:[_.@-]|$)/i.test(locale) ? 'ko' : 'en') };
}

/** Shows progress on stderr while `work` goes on. */
export async function withProgress<Value>(
  work: (onEvent: (event: JudgeEvent) => void) => Promise<Value>,
  view: View = viewOf({}),
): Promise<Value> {
  const progress = await createProgress(process.stderr, view);
  try {
    return await work(progress.onEvent);
  } finally {
    progress.stop();
  }
}

/** Users' text in these lines must have been through `plainText`. */
export function say(...lines: readonly string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function warn(message: Part): void {
  const text = word(message);
  process.stderr.write(`${noticeLines('warning', text, styleOf(process.stderr)).join('\n')}\n`);
}

/** Returns the shorter of a path's relative and absolute forms, made safe to print. */
export function shownPath(path: string): string {
  const near = relative('.', path) || '.';
  return plainText(near.length < path.length ? near : path);
}

function listIn(folder: string, names: readonly string[]): string {
  const [only, other] = names;
  return only && !other ? shownPath(join(folder, only)) : `to ${shownPath(folder)}/: ${names.join(', ')}`;
}

function reportToGithub(report: Report, { root, json, view }: Output, { summary }: Extras): void {
  // GitHub Actions reads annotations from both streams, so they can stay out of the JSON.
  (json ? process.stderr : process.stdout).write(renderAnnotations(report, view, folderInRepository(root)));
  for (const render of [summary, (maxBytes: number): string => renderMarkdown(report, view, maxBytes)]) {
    const failure = render && appendSummary(render);
    if (failure) warn(failure);
  }
}

function parseFormat(name: string): ReportFormat {
  if (isReportFormat(name)) return name;
  const known = Object.keys(FORMATS);
  throw new InputError(`There is no format "${name}".${didYouMean(name, known, ` Choose from ${known.join(', ')}.`)}`);
}
