import { word } from '../../messages/words.ts';
import type { ExecRun } from '../../model/commands/exec.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { formatBytes, formatTime } from '../../model/units.ts';
import { plainText, proseLines } from '../shared/plain-text.ts';
import { verdictName } from '../shared/view.ts';
import { caseLines } from './failure.ts';
import { dim, EXPECTATION_STYLES, type TerminalStyle } from './style.ts';

export const TYPING_PROMPT = 'Type the input. To end it, press Ctrl-D on an empty line.';
export const RAN_AGAIN = 'The judge ran the program again to decide its verdict. This time it printed:';

/** The lines that follow a program's own output: its verdict, if it has one, and then its time and memory. */
export function execLines(run: ExecRun, style: TerminalStyle): string[] {
  const { result, failure, limits } = run;
  const time = `${formatTime(run.cpuMs)} of ${formatTime(limits.cpuMs)}`;
  const memory = `${formatBytes(run.memoryBytes)} of ${formatBytes(limits.memoryBytes)}`;
  const origin = run.problem === undefined ? 'the default limits' : `the limits of ${plainText(run.problem)}`;
  const figures = dim(`Time ${time}, memory ${memory} (${origin}).`, style);
  if (!result)
    return [...(failure ? verdictLines({ ...failure, message: word(failure.message) }, style) : []), figures];
  const where = ` on the case ${plainText(result.name)}`;
  if (result.verdict === 'AC') return [headingOf('AC', `${where}: the output is right`, style), figures];
  if (result.verdict !== 'WA' && result.verdict !== 'PE') return [...verdictLines(result, style, where), figures];
  // The program's stderr has been shown already.
  const evidence = caseLines({ ...result, stderr: undefined }, undefined, style);
  return [headingOf(result.verdict, where, style), ...evidence, figures];
}

/** Shows a verdict with its whole message, such as a compiler's errors. */
export function verdictLines({ verdict, message }: Ending, style: TerminalStyle, where = ''): string[] {
  return [headingOf(verdict, where, style), ...proseLines(message)];
}

interface Ending {
  readonly verdict: CaseVerdict['verdict'] | 'CE' | 'JE' | 'SKIP';
  readonly message: string;
}

function headingOf(verdict: Ending['verdict'], rest: string, style: TerminalStyle): string {
  const failing = verdict === 'JE' ? 'error' : 'unexpected';
  const { symbol, paint } = EXPECTATION_STYLES[verdict === 'AC' ? 'expected' : failing];
  return paint(`${symbol} ${verdict} ${verdictName(verdict, style)}${rest}`, style);
}
