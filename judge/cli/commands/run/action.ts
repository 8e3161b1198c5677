import { dirname, join } from 'node:path';
import { withSession } from '../../../executor/session.ts';
import { type GradeOptions, grade } from '../../../grading/grade.ts';
import { gradeShard } from '../../../grading/shard.ts';
import { languagesOf } from '../../../languages/registry.ts';
import type { JudgeEvent } from '../../../model/events.ts';
import type { Report, Result } from '../../../model/report/report.ts';
import { shardFolderName } from '../../../model/report/shard.ts';
import type { WatchedWork } from '../../../regression/watch/reader.ts';
import { isLargeRun } from '../../../reporters/shared/large-run.ts';
import { profileAdviceLines } from '../../../reporters/terminal/profile-advice.ts';
import { type ProblemLoader, selectWork } from '../../../workspace/selection.ts';
import { findWorkspaceRoot, openWorkspace } from '../../../workspace/workspace.ts';
import { EXIT, type ExitCode, exitCodeOf } from '../../exit-codes.ts';
import { remoteOf, sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { areFiles, findRootOrHere, resolvePathsAndIds } from '../../locate.ts';
import { type Extras, prepareOutput, publish, say, withProgress } from '../../output.ts';
import { publishFullReport, publishKeepingFullReport } from './full-report.ts';
import type { RunFlags } from './options.ts';
import { addSmallerFailures } from './smaller-failures.ts';

export async function run(flags: RunFlags, typed: readonly string[]): Promise<ExitCode> {
  const signal = listenForInterrupt();
  const files = !flags.problem?.length && areFiles(typed, flags) ? await import('./lone-files.ts') : undefined;
  const lone = files?.areLone(typed, findRootOrHere(flags)) ? files : undefined;
  const root = lone ? findRootOrHere(flags) : findWorkspaceRoot(flags.directory, process.cwd());
  const { paths, ids } = resolvePathsAndIds(typed, root);
  const select = (load?: ProblemLoader): WatchedWork => {
    const workspace = openWorkspace(root);
    const work = lone
      ? lone.selectLoneFiles(workspace, paths)
      : selectWork(workspace, languagesOf(workspace.settings), { paths, ids, problems: flags.problem }, load);
    return { workspace, work };
  };
  const first = flags.watch ? undefined : select();
  // Files with no workspace leave nothing behind: no cache, and only the reports that were asked for.
  const format = flags.format ?? (lone && flags.out === undefined ? [] : undefined);
  const sampleFolders = lone?.sampleFoldersOf(paths) ?? [];
  const output = await prepareOutput(
    { ...flags, format },
    join(root, 'reports', flags.shard ? shardFolderName(flags.shard) : ''),
  );

  // An autograder runs a student's code beside the answers.
  const untrusted = output.formats.has('gradescope') && !flags.allowUnconfined;
  const judge = ({ workspace, work }: WatchedWork, round: Partial<GradeOptions>): Promise<Report> =>
    withSession(
      workspace,
      {
        ...sessionOptionsOf(flags),
        requireIsolation: flags.requireIsolation,
        untrusted,
        hidden: paths,
        ...(lone && { cache: false, hidden: [...paths.map(dirname), ...sampleFolders] }),
        remote: remoteOf(flags),
      },
      async (session) => {
        const report = await withProgress((show) => {
          const onEvent = (event: JudgeEvent): void => {
            show(event);
            round.onEvent?.(event);
          };
          const grading = { ...session, cases: flags.case, allCases: flags.allCases, ...round, onEvent };
          return flags.shard ? gradeShard(work, grading, flags.shard) : grade(work, grading);
        }, output.view);
        if (!isLargeRun(report) || !report.complete || flags.shard || flags.watch) return report;
        return addSmallerFailures(report, work, (some) => {
          process.stderr.write('Looking for smaller failing inputs among the skipped cases.\n');
          return withProgress((onEvent) => grade(some, { ...session, allCases: true, signal, onEvent }), output.view);
        });
      },
    );
  const advise = (results: readonly Result[]): void => {
    const lines = output.json || output.redact || lone ? [] : profileAdviceLines(results, flags);
    if (lines.length > 0) say(...lines);
  };
  const isWhole = typed.length === 0 && !flags.problem?.length && !flags.case?.length && !flags.shard;
  const write = (report: Report, extras: Extras = {}): Promise<void> => {
    if (isWhole && report.complete) return publishFullReport(report, output, extras);
    return (flags.out === undefined && !flags.shard ? publishKeepingFullReport : publish)(report, output, extras);
  };
  // The folder of a lone file may be a home folder, which is too large to watch.
  const watched = [...(lone ? sampleFolders : [root]), ...paths];
  if (!first)
    return (await import('./watch.ts')).watch({ paths: watched, signal, select, judge }, output, write, advise);
  const report = await judge(first, { signal });
  await write(report);
  advise(report.results);
  return signal.aborted ? EXIT.interrupted : exitCodeOf(report);
}
