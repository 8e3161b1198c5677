import { join } from 'node:path';
import { blocks, type CheckedSolution, checkStatusOf, lostCases } from '../../model/commands/check.ts';
import { InputError } from '../../model/diagnostic.ts';
import { redactReport } from '../../model/report/redact.ts';
import type { Result } from '../../model/report/report.ts';
import { decidingCase } from '../../model/report/result.ts';
import { type CheckResult, type CheckTarget, checkRange } from '../../regression/check.ts';
import type { CheckOptions } from '../../regression/judge-pairs.ts';
import { renderMarkdownCheck } from '../../reporters/markdown/check.ts';
import { type FirstFailure, renderCheck } from '../../reporters/terminal/commands/check.ts';
import { isInteractive, styleOf } from '../../reporters/terminal/style.ts';
import type { CheckFlags } from '../commands/check.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { interruption } from '../interruption.ts';
import { prepareOutput, publish, warn, withProgress } from '../output.ts';
import { checkCommand, runCommand } from './reproduce.ts';

/** The part of `judge check` that is loaded only once something may have changed. */
export async function fullCheck(subject: CheckTarget, flags: CheckFlags): Promise<ExitCode> {
  const signal = interruption();
  // The report holds only what changed, and must not replace that of a whole run unasked.
  const format = flags.format ?? (flags.out === undefined ? [] : undefined);
  const directory = flags.isPush ? undefined : flags.directory;
  const output = await prepareOutput({ ...flags, format, directory }, join(subject.root, 'reports'));
  // In a log, where progress stays, the base's verdicts would pass for the present ones.
  const watch: CheckOptions['watch'] = (work, isMain) =>
    isMain || isInteractive(process.stderr) ? withProgress(work, output.view) : work(undefined);
  const outcome = await checkRange(subject, { ...flags, signal, watch });
  const { report, checked, unchanged, removedSolutions } = outcome;
  if (!flags.isPush && checked.length + unchanged + removedSolutions.length === 0) {
    throw new InputError(
      [...report.warnings, 'There is nothing to judge. Put a solution in solutions/<id>/.'].join('\n'),
    );
  }

  // The verdict comes last, below all that publishing prints.
  const markdown = (maxBytes?: number): string => renderMarkdownCheck(outcome, output.view, maxBytes);
  const files = output.formats.has('md') ? { 'changes.md': markdown() } : undefined;
  await publish(report, output, { terminal: () => '', summary: markdown, files });
  if (signal.aborted) {
    warn('The check was interrupted, and has decided nothing.');
    return EXIT.interrupted;
  }
  const stream = output.json ? process.stderr : process.stdout;
  stream.write(renderCheck(outcome, firstFailureOf(outcome, subject, flags), { ...styleOf(stream), ...output.view }));
  if (checked.some((one) => checkStatusOf(one) === 'error')) return EXIT.judgeError;
  return checked.some(blocks) || outcome.changedAnswers.length > 0 ? EXIT.attention : EXIT.ok;
}

function firstFailureOf(outcome: CheckResult, subject: CheckTarget, flags: CheckFlags): FirstFailure | undefined {
  const [changed] = outcome.changedAnswers;
  if (changed) return { command: checkCommand(`solutions/${changed.problem}`, subject, flags) };
  const first = outcome.checked.find(blocks);
  if (!first) return undefined;
  const { solution } = first.result;
  if (!blocks({ ...first, slowdown: undefined })) return { command: checkCommand(solution, subject, flags) };
  const result = focused(first);
  const command = outcome.isInWorkingTree
    ? runCommand(solution, decidingCase(result.cases)?.name, subject, flags)
    : checkCommand(solution, subject, flags);
  return {
    evidence: flags.redact ? redactReport({ ...outcome.report, results: [result] }).results[0] : result,
    command,
  };
}

/** The result as told by a case that used to pass, where an older failure comes before it. */
function focused(checked: CheckedSolution): Result {
  const { result } = checked;
  const lost = lostCases(checked).find(
    ({ after }) => !result.expected.some((verdict) => verdict === after.verdict),
  )?.after;
  if (!lost || checkStatusOf(checked) !== 'worse') return result;
  return { ...result, verdict: lost.verdict, cases: result.cases.slice(result.cases.indexOf(lost)) };
}
