import { stressAccepted } from '../../../authoring/stress/folder.ts';
import { stressSolutions } from '../../../authoring/stress/stress.ts';
import { withSession } from '../../../executor/session.ts';
import { languagesOf } from '../../../languages/registry.ts';
import type { FolderStressReport, StressProgress, StressReport } from '../../../model/commands/stress.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { plainJson } from '../../../reporters/shared/plain-text.ts';
import { shownCommand } from '../../../reporters/shared/shell.ts';
import { folderSummaryLines, stressLines, stressProgressText } from '../../../reporters/terminal/stress.ts';
import { isInteractive, styleOf } from '../../../reporters/terminal/style.ts';
import { selectWork } from '../../../workspace/selection.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { readDurationMs, sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openNearestWorkspace, resolveTypedPath } from '../../locate.ts';
import { say, viewOf, warn } from '../../output.ts';
import type { StressFlags } from './options.ts';

export async function stress(flags: StressFlags, typed: string): Promise<ExitCode> {
  const signal = listenForInterrupt();
  const { seed, count, maxSize = 100, group } = flags;
  if (group !== undefined && !flags.save) throw new InputError('--group says where --save puts the case. Add --save.');
  const timeMs = flags.time === undefined ? undefined : readDurationMs('--time', flags.time);
  const shrinkTimeMs = readDurationMs('--shrink-time', flags.shrinkTime ?? '20s');
  const workspace = openNearestWorkspace(flags);
  const paths = [resolveTypedPath(typed, workspace)];
  const wanted = { paths, problems: flags.problem === undefined ? undefined : [flags.problem] };
  const { problems, solutions, warnings } = selectWork(workspace, languagesOf(workspace.settings), wanted);
  const save = flags.save ? { workspace, group } : undefined;
  const onProgress = (progress: StressProgress): void => showStatus(stressProgressText(progress));
  const plan = { seed, count, maxSize, timeMs, shrinkTimeMs, save, signal, onProgress };
  const style = { ...styleOf(process.stdout), ...viewOf({}) };
  const onlyProblem = solutions.length === 1 ? problems[0] : undefined;
  const show = (report: StressReport): void => {
    showStatus('');
    const command = onlyProblem
      ? repeatCommandLine(report, flags, typed)
      : repeatCommandLine(report, { ...flags, problem: report.problem }, report.solution);
    if (!flags.json) say(...stressLines(report, command, style));
  };
  const outcome = await withSession(workspace, { ...sessionOptionsOf(flags), hidden: paths }, async (session) => {
    for (const text of [...warnings, ...session.executor.warnings]) warn(text);
    if (!onlyProblem) return stressAccepted({ problems, solutions }, plan, session, show);
    const reports = await stressSolutions(onlyProblem, solutions, plan, session, show);
    return { complete: !signal.aborted, reports, skipped: [] };
  }).finally(() => showStatus(''));
  if (flags.json) say(plainJson(JSON.stringify(onlyProblem ? outcome.reports[0] : outcome, null, 2)));
  else if (!onlyProblem) say('', ...folderSummaryLines(outcome, style));
  return exitCodeOf(outcome, flags);
}

function exitCodeOf({ complete, reports, skipped }: FolderStressReport, { save }: StressFlags): ExitCode {
  if (!complete) return EXIT.interrupted;
  if (reports.some(({ outcome }) => outcome === 'JE') || skipped.some(({ reason }) => reason === 'judge-error'))
    return EXIT.judgeError;
  if (save && reports.some(({ failure, saved }) => failure && !saved)) return EXIT.badInput;
  return reports.every(({ outcome }) => outcome === 'passed') ? EXIT.ok : EXIT.attention;
}

function showStatus(text: string): void {
  if (isInteractive(process.stderr))
    process.stderr.write(`\r\x1b[K${text.slice(0, styleOf(process.stderr).columns - 1)}`);
}

/** Returns a command that repeats this search. It has a count in place of a time, so that a slower machine gets as far. */
function repeatCommandLine({ seed, generated }: StressReport, flags: StressFlags, typed: string): string {
  const values = {
    '-C': flags.directory,
    '--problem': flags.problem,
    '--seed': seed,
    '--count': Math.max(1, generated),
    '--max-size': flags.maxSize,
    '--shrink-time': flags.shrinkTime,
    '--time-scale': flags.timeScale,
  };
  const words = Object.entries(values).flatMap(([flag, value]) => (value === undefined ? [] : [flag, String(value)]));
  return shownCommand(['judge', 'stress', typed, ...words]);
}
