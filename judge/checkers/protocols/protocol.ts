import { DIFFERENCES } from '../../messages/cases.ts';
import { MessageError } from '../../messages/error.ts';
import type { Message } from '../../messages/message.ts';
import { NO_MESSAGE, verbatim } from '../../messages/message.ts';
import { PROBLEM_FAULTS } from '../../messages/problems.ts';
import type { Execution } from '../../model/execution.ts';
import type { CaseVerdict } from '../../model/report/report.ts';

export type ProgramExit = Pick<Execution, 'exitCode' | 'stderr' | 'files'>;

/** How a program is called in a folder that holds `input` and `answer`, and for a checker, the solution's output. */
export interface CheckerProtocol {
  readonly args: readonly string[];
  /** The files that the program may write. */
  readonly collect: readonly string[];
  /**
   * `worth` is the case's points, or null for a sample that carries no score. Throws if the protocol has no meaning
   * for the way the program ended.
   */
  read(ending: ProgramExit, worth: number | null): CaseVerdict;
}

const MESSAGE_LENGTH = 500;

export function verdictWith(verdict: 'AC' | 'WA' | 'PE', text: string): CaseVerdict {
  return { verdict, message: verdict === 'AC' ? NO_MESSAGE : quoteOr(text, DIFFERENCES.noReason()) };
}

/** Anything short of full credit is a WA, so that AC always means all of a case's points. */
export function verdictWithCredit(credit: number, text: string): CaseVerdict {
  if (credit === 1) return { ...verdictWith('AC', text), credit };
  return {
    verdict: 'WA',
    message: quoteOr(text, credit > 0 ? DIFFERENCES.partlyRight() : DIFFERENCES.noPoints()),
    credit,
  };
}

/** Reads a decimal number from 0 to `most`, and gives it as a share of `most`. */
export function shareOf(text: string, most: number): number {
  const value = /^\+?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : Number.NaN;
  // A third of 100 points can only be printed rounded.
  if (Math.abs(value - most) <= most * 1e-6) return 1;
  if (value < most) return value / most;
  throw new MessageError(PROBLEM_FAULTS.badScore({ score: oneLine(text), most }));
}

export function oneLine(text: string): string {
  const letters = [...text.trim().replace(/\s+/g, ' ')];
  return letters.slice(0, MESSAGE_LENGTH).join('') + (letters.length > MESSAGE_LENGTH ? '…' : '');
}

function quoteOr(text: string, otherwise: Message): Message {
  const line = oneLine(text);
  return line ? verbatim(line) : otherwise;
}
