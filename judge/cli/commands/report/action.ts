import { join } from 'node:path';
import { isSameFile } from '../../../files/paths.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { type Comparison, compareReports, hasRegressed } from '../../../model/report/compare.ts';
import { mergeReports } from '../../../model/report/merge.ts';
import { mergeShards, type StoredReport } from '../../../model/report/merge-shards.ts';
import type { Report } from '../../../model/report/report.ts';
import { renderMarkdownChanges } from '../../../reporters/markdown/changes.ts';
import { renderChanges } from '../../../reporters/terminal/changes.ts';
import { readReport } from '../../../workspace/report-file.ts';
import { EXIT, type ExitCode, exitCodeOf } from '../../exit-codes.ts';
import { findRootOrHere, resolveTypedPath } from '../../locate.ts';
import { type Extras, type Output, prepareOutput, publish, shownPath, warn } from '../../output.ts';
import type { ReportFlags } from './options.ts';

export async function report(flags: ReportFlags, typed: readonly string[]): Promise<ExitCode> {
  const root = findRootOrHere(flags);
  const locate = (name: string): string => resolveTypedPath(name, { root });
  const read = (file: string): StoredReport => ({ file, report: readReport(locate(file), file) });
  const stored = typed.map(read);
  const merged = mergeStored(stored);
  const comparison =
    flags.against === undefined ? undefined : compareReports(mergeStored([read(flags.against)]), merged);

  const inputs = [...typed, flags.against ?? []].flat().map(locate);
  const extrasFor = (output: Output): Extras => {
    const isAsStored = merged === stored[0]?.report && (merged.redacted || !output.redact);
    const spares = (path: string): boolean => {
      const index = inputs.findIndex((input) => isSameFile(input, path));
      // No warning is needed for a report.json that already holds what would be written.
      if (index >= 0 && !(index === 0 && isAsStored && path === join(output.folder, 'report.json'))) {
        warn(`${shownPath(path)} is an input, so it was not written. Name another folder with --out.`);
      }
      return index >= 0;
    };
    return { spares, ...(comparison && comparisonExtras(comparison, output)) };
  };

  const { assignment } = merged;
  const shards = stored.flatMap(({ report }) => report.shard ?? []);
  const isShardedClass = shards.length > 0 && assignment !== undefined && !assignment.dryRun;
  refuseUnusedFlags(flags, isShardedClass);
  if (isShardedClass) {
    const { publishMergedClass } = await import('./merged-class.ts');
    const submitted = shards.flatMap((shard) => shard.submitted ?? []).sort();
    await publishMergedClass({ report: merged, assignment, submitted }, flags, inputs, extrasFor);
  } else {
    const { classFileNames } = await import('../../../classroom/publish/class-folder.ts');
    const names = merged.students && !assignment?.dryRun ? classFileNames(merged.students) : [];
    const output = await prepareOutput(flags, join(root, 'reports'), { names, inputs });
    await publish(merged, output, extrasFor(output));
  }

  const exitCode = exitCodeOf(merged);
  return exitCode === EXIT.ok && comparison && hasRegressed(comparison) ? EXIT.attention : exitCode;
}

function mergeStored(stored: readonly StoredReport[]): Report {
  const reports = stored.map(({ report }) => report);
  return reports.some(({ shard }) => shard) ? mergeShards(stored) : mergeReports(reports);
}

function refuseUnusedFlags({ gradebook, column, rosterId }: ReportFlags, isShardedClass: boolean): void {
  if (gradebook === undefined && (column ?? rosterId) !== undefined) {
    throw new InputError('--column and --roster-id name columns of --gradebook. Give that too.');
  }
  if (gradebook !== undefined && !isShardedClass) {
    throw new InputError('--gradebook is for the shards of a graded class. For a whole one, give it to `judge grade`.');
  }
}

/** A comparison shows only names, verdicts, scores and times. Redaction keeps all of these, so it is safe to show. */
function comparisonExtras(comparison: Comparison, { formats, view }: Output): Extras {
  const markdown = (maxBytes?: number): string => renderMarkdownChanges(comparison, view, maxBytes);
  return {
    terminal: (style) => renderChanges(comparison, style),
    summary: markdown,
    files: formats.has('md') ? { 'changes.md': markdown() } : {},
  };
}
