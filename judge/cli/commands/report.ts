import { join } from 'node:path';
import { isSameFile } from '../../files/paths.ts';
import { type Comparison, compareReports, hasRegressed } from '../../model/compare.ts';
import { mergeReports } from '../../model/merge.ts';
import type { Report } from '../../model/report.ts';
import { renderMarkdownChanges } from '../../reporters/markdown-changes.ts';
import { renderChanges } from '../../reporters/terminal/changes.ts';
import { readReport } from '../../workspace/report-file.ts';
import { EXIT, type ExitCode, exitCodeOf } from '../exit-codes.ts';
import type { OutputFlags } from '../flags.ts';
import { rootOrHere, typedPath } from '../locate.ts';
import { type Extras, type Output, prepareOutput, publish, shownPath, warn } from '../output.ts';

export interface ReportFlags extends OutputFlags {
  readonly against?: string;
}

export async function report(flags: ReportFlags, typed: readonly string[]): Promise<ExitCode> {
  const root = rootOrHere(flags);
  const locate = (name: string): string => typedPath(name, { root });
  const read = (name: string): Report => readReport(locate(name), name);
  const merged = mergeReports(typed.map(read));
  const comparison = flags.against === undefined ? undefined : compareReports(read(flags.against), merged);
  const output = await prepareOutput(flags, join(root, 'reports'));

  const inputs = [...typed, flags.against ?? []].flat().map(locate);
  const isAsStored = typed.length === 1 && (merged.redacted || !output.redact);
  const spares = (path: string): boolean => {
    const index = inputs.findIndex((input) => isSameFile(input, path));
    // No warning for a report.json that already is what would be written.
    if (index >= 0 && !(index === 0 && isAsStored && path === join(output.folder, 'report.json'))) {
      const state = output.redact ? 'was neither written nor redacted' : 'was not written';
      warn(`${shownPath(path)} is an input, so it ${state}. Name another folder with --out.`);
    }
    return index >= 0;
  };
  await publish(merged, output, { spares, ...(comparison && extrasOf(comparison, output)) });

  const exitCode = exitCodeOf(merged);
  return exitCode === EXIT.ok && comparison && hasRegressed(comparison) ? EXIT.attention : exitCode;
}

/** A comparison shows only names, verdicts, scores and times, all of which redaction keeps. */
function extrasOf(comparison: Comparison, { formats, view }: Output): Extras {
  const markdown = (maxBytes?: number): string => renderMarkdownChanges(comparison, view, maxBytes);
  return {
    terminal: (style) => renderChanges(comparison, style),
    summary: markdown,
    files: formats.has('md') ? { 'changes.md': markdown() } : {},
  };
}
