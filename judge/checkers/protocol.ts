import type { Execution } from '../model/execution.ts';
import type { CaseResult } from '../model/report/report.ts';

/** What a checker program or an interactor decided. */
export interface Ruling extends Pick<CaseResult, 'message' | 'credit'> {
  readonly verdict: 'AC' | 'WA' | 'PE';
}

export type Ending = Pick<Execution, 'exitCode' | 'stderr' | 'files'>;

/** How a program is called in a folder that holds `input` and `answer`, and for a checker, the solution's output. */
export interface CheckerProtocol {
  readonly args: readonly string[];
  /** Files that it may write. */
  readonly collect: readonly string[];
  /** `worth` is the case's points. Throws where the protocol gives the ending no meaning. */
  read(ending: Ending, worth: number): Ruling;
}

const MESSAGE_LENGTH = 500;

export function rulingOf(verdict: Ruling['verdict'], text: string): Ruling {
  return { verdict, message: verdict === 'AC' ? '' : oneLine(text) || 'rejected, with no reason given' };
}

/** Anything short of full credit is a WA, so that AC always means all of a case's points. */
export function partialRuling(credit: number, text: string): Ruling {
  if (credit === 1) return { ...rulingOf('AC', text), credit };
  return { verdict: 'WA', message: oneLine(text) || (credit > 0 ? 'partly right' : 'no points'), credit };
}

/** A plain decimal number from 0 to `most`, as a share of it. */
export function shareOf(text: string, most: number): number {
  const value = /^\+?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : Number.NaN;
  // A third of 100 points can only be printed rounded.
  if (Math.abs(value - most) <= most * 1e-6) return 1;
  if (value < most) return value / most;
  throw new Error(`it gave the score "${oneLine(text)}", where a number from 0 to ${most} belongs`);
}

export function oneLine(text: string): string {
  const letters = [...text.trim().replace(/\s+/g, ' ')];
  return letters.slice(0, MESSAGE_LENGTH).join('') + (letters.length > MESSAGE_LENGTH ? '…' : '');
}
