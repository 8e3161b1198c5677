import './global-buffer.ts';
import { checkCalls } from '../../../checkers/calls/check.ts';
import { checkIgnoringPrompts } from '../../../checkers/prompts.ts';
import { checkOutput } from '../../../checkers/registry.ts';
import { searchOutput } from '../../../checkers/search.ts';
import { contentOf } from '../../../files/content.ts';
import { ENDINGS, FAILURES } from '../../../messages/cases.ts';
import { verbatim } from '../../../messages/message.ts';
import { word } from '../../../messages/words.ts';
import { judgeExitCode } from '../../../model/judge-run.ts';
import type { CaseVerdict } from '../../../model/report/report.ts';
import { formatBytes } from '../../../model/units.ts';
import {
  type CheckData,
  type Exit,
  type NoVerdict,
  PATTERN_ENGINE,
  type Printed,
  type Sample,
  type SourceFile,
} from '../data.ts';
import { runInWorker } from './run.ts';

export type Outcome = (NoVerdict | CaseVerdict) & { readonly printed?: Printed };

export async function checkSample(
  data: CheckData,
  sample: Sample,
  source: SourceFile,
  signal: AbortSignal,
): Promise<Outcome> {
  if (sample.obstacle) return { reason: sample.obstacle };
  if (signal.aborted) return { reason: 'stopped' };
  try {
    const job = { ...data.setup, source, input: Buffer.from(sample.input, 'base64'), argv: sample.argv };
    const ending = await runInWorker(job, data.stopAfterMs, signal);
    if ('reason' in ending) return ending;
    const decided = decideVerdict(data, sample, ending);
    // The judge would run the program again with its input typed, and the page cannot.
    const isWrongOutput = ['WA', 'PE'].includes(decided.verdict) && ending.exitCode === (sample.exit ?? 0);
    if (isWrongOutput && data.ignorePrompts && ending.mayHavePrompted) {
      return { reason: 'prompts', detail: word(decided.message, data.lang), printed: ending.printed };
    }
    return { ...decided, printed: ending.printed };
  } catch (error) {
    return { reason: 'failure', detail: String(error) };
  }
}

function decideVerdict({ checker, ignorePrompts, setup }: CheckData, sample: Sample, exit: Exit): CaseVerdict {
  if (exit.outputBytes > setup.outputBytes) {
    return { verdict: 'OLE', message: FAILURES.outputLimit({ limit: formatBytes(setup.outputBytes) }) };
  }
  if (exit.exitCode !== 0 && (exit.exception || sample.exit === undefined))
    return {
      verdict: 'RE',
      message: exit.exception ? verbatim(exit.exception) : ENDINGS.exitCode({ code: exit.exitCode }),
    };
  const wrongExit = judgeExitCode(exit.exitCode, sample.exit ?? 0);
  if (wrongExit) return wrongExit;
  const output = contentOf(Buffer.from(exit.output));
  if (sample.ignoresStdout)
    return searchOutput(sample, { stdout: output }, () => Reflect.get(globalThis, PATTERN_ENGINE), checker.ignoreCase);
  const answer = contentOf(Buffer.from(sample.answer, 'base64'));
  if (!setup.callee) return (ignorePrompts ? checkIgnoringPrompts : checkOutput)(checker, output, answer);
  return checkCalls(setup.callee, checker, { input: contentOf(Buffer.from(sample.input, 'base64')), answer }, output);
}
