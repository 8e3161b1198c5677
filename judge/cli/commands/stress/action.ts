import { stressSolution } from '../../../authoring/stress/stress.ts';
import { withSession } from '../../../executor/session.ts';
import { languagesOf } from '../../../languages/registry.ts';
import type { StressProgress, StressReport } from '../../../model/commands/stress.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { plainJson } from '../../../reporters/shared/plain-text.ts';
import { shownCommand } from '../../../reporters/shared/shell.ts';
import { stressLines, stressProgressText } from '../../../reporters/terminal/commands/stress.ts';
import { isInteractive, styleOf } from '../../../reporters/terminal/style.ts';
import { selectWork } from '../../../workspace/selection.ts';
import { TIME } from '../../../workspace/yaml/quantities.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { readAmount, sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openNearestWorkspace, resolveTypedPath } from '../../locate.ts';
import { say, viewOf, warn } from '../../output.ts';
import type { StressFlags } from './options.ts';

const EXIT_CODES = { passed: EXIT.ok, failed: EXIT.attention, CE: EXIT.attention, JE: EXIT.judgeError };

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
  const [problem] = problems;
  const [solution] = solutions;
  if (!problem || !solution || solutions.length > 1) {
    throw new InputError(`${typed} holds ${solutions.length} solutions. Name one, such as ${solution?.path}.`);
  }
  const save = flags.save ? { workspace, group } : undefined;
  const plan = { problem, solution, seed, count, maxSize, timeMs, shrinkTimeMs, save, signal };
  const report = await withSession(workspace, { ...sessionOptionsOf(flags), hidden: paths }, (session) => {
    for (const text of [...warnings, ...session.executor.warnings]) warn(text);
    const onProgress = (progress: StressProgress): void => showStatus(stressProgressText(progress));
    return stressSolution({ ...plan, onProgress }, session).finally(() => showStatus(''));
  });
  if (flags.json) say(plainJson(JSON.stringify(report, null, 2)));
  else
    say(...stressLines(report, repeatCommandLine(report, flags, typed), { ...styleOf(process.stdout), ...viewOf({}) }));
  if (signal.aborted) return EXIT.interrupted;
  return save && report.failure && !report.saved ? EXIT.badInput : EXIT_CODES[report.outcome];
}

function readDurationMs(flag: string, text: string): number {
  return readAmount(flag, text, { ...TIME, bare: { ...TIME.bare, most: Infinity }, examples: '30s or 5min' });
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
