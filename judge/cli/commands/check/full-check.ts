import { join } from 'node:path';
import { blocks, type CheckedSolution, checkStatusOf, lostCases, recordCheck } from '../../../model/commands/check.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { redactReport } from '../../../model/report/redact.ts';
import type { Result } from '../../../model/report/report.ts';
import { decidingCase } from '../../../model/report/result.ts';
import { type CheckResult, type CheckTarget, checkRange } from '../../../regression/check.ts';
import type { CheckOptions } from '../../../regression/judge-pairs.ts';
import { renderMarkdownCheck } from '../../../reporters/markdown/check.ts';
import { originNotesOf } from '../../../reporters/shared/origins.ts';
import { type FirstFailure, renderCheck } from '../../../reporters/terminal/check.ts';
import { noticeLines } from '../../../reporters/terminal/report.ts';
import { isInteractive, styleOf } from '../../../reporters/terminal/style.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { prepareOutput, publish, warn, withProgress } from '../../output.ts';
import type { CheckFlags } from './options.ts';
import { checkCommandLine, runCommandLine } from './reproduce.ts';

/** This part of `judge check` is loaded only when something may have changed. */
export async function runFullCheck(target: CheckTarget, flags: CheckFlags, base?: string): Promise<ExitCode> {
  const signal = listenForInterrupt();
  // The report holds only what changed, so it must not replace the report of a whole run unless the user asks.
  const format = flags.format ?? (flags.out === undefined ? [] : undefined);
  const directory = flags.isPush ? undefined : flags.directory;
  const output = await prepareOutput({ ...flags, format, directory }, join(target.root, 'reports'));
  // A log keeps its progress lines, and a reader would mistake the base's verdicts there for the new ones.
  const watch: CheckOptions['watch'] = (work, isMain) =>
    isMain || isInteractive(process.stderr) ? withProgress(work, output.view) : work(undefined);
  const outcome = await checkRange(target, {
    ...sessionOptionsOf(flags),
    maxSlowdown: flags.maxSlowdown,
    signal,
    watch,
  });
  const { report, checked, unchanged, removedSolutions } = outcome;
  if (!flags.isPush && checked.length + unchanged + removedSolutions.length === 0) {
    throw new InputError(
      [...report.warnings, 'There is nothing to judge. Put a solution in solutions/<id>/.'].join('\n'),
    );
  }

  const check = { base, ...recordCheck(outcome) };
  // A finding may name a hidden unit test, whose name may hold its data.
  const shown = (flags.redact && redactReport({ ...report, check }).check) || check;
  // The check's conclusion is printed last, below everything that `publish` prints.
  const markdown = (maxBytes?: number): string => renderMarkdownCheck(shown, report.results, output.view, maxBytes);
  const files = output.formats.has('md') ? { 'changes.md': markdown() } : undefined;
  await publish({ ...report, check: signal.aborted ? undefined : check }, output, {
    terminal: () => '',
    summary: markdown,
    files,
  });
  if (signal.aborted) {
    warn('The check was interrupted, and has decided nothing.');
    return EXIT.interrupted;
  }
  const stream = output.json ? process.stderr : process.stdout;
  const style = { ...styleOf(stream), ...output.view };
  for (const note of originNotesOf(report.problems)) stream.write(`${noticeLines('note', note, style).join('\n')}\n\n`);
  stream.write(renderCheck(shown, report.results, firstFailureOf(outcome, target, flags), style));
  if (checked.some((one) => checkStatusOf(one) === 'error')) return EXIT.judgeError;
  return checked.some(blocks) || outcome.changedAnswers.length > 0 ? EXIT.attention : EXIT.ok;
}

function firstFailureOf(outcome: CheckResult, target: CheckTarget, flags: CheckFlags): FirstFailure | undefined {
  const [changed] = outcome.changedAnswers;
  if (changed) {
    const folder = `solutions/${changed.problem}`;
    const judged = outcome.report.results.find(({ problem }) => problem === changed.problem)?.solution ?? folder;
    return { command: checkCommandLine(judged.startsWith(`${folder}/`) ? folder : judged, target, flags) };
  }
  const first = outcome.checked.find(blocks);
  if (!first) return undefined;
  const { solution } = first.result;
  if (!blocks({ ...first, slowdown: undefined })) return { command: checkCommandLine(solution, target, flags) };
  const result = focusOnNewFailure(first);
  const failed = decidingCase(result.cases);
  const command = outcome.isInWorkingTree
    ? runCommandLine(solution, flags.redact && failed?.alias ? undefined : failed?.name, target, flags)
    : checkCommandLine(solution, target, flags);
  return {
    evidence: flags.redact ? redactReport({ ...outcome.report, results: [result] }).results[0] : result,
    command,
  };
}

/** Cuts a result to start at the case that passed in the base, so that an older failure does not hide the new one. */
function focusOnNewFailure(checked: CheckedSolution): Result {
  const { result } = checked;
  const lost = lostCases(checked).find(
    ({ after }) => !result.expected.some((verdict) => verdict === after.verdict),
  )?.after;
  if (!lost || checkStatusOf(checked) !== 'worse') return result;
  return { ...result, verdict: lost.verdict, cases: result.cases.slice(result.cases.indexOf(lost)) };
}
