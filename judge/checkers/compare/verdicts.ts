import type { Content } from '../../model/content.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { type Comparator, Cursor, type Mismatch } from './cursor.ts';
import { differenceAt } from './difference.ts';
import { describeLayout, describeWrongAnswer } from './message.ts';
import { compareTokens } from './tokens.ts';

/** Gives a WA that shows the first place at which `compare` finds a mismatch, if there is one. */
export function findWrongAnswer(compare: Comparator, output: Content, answer: Content): CaseVerdict | undefined {
  const mismatch = findMismatch(compare, output, answer);
  if (!mismatch) return undefined;
  const difference = differenceAt(mismatch, output, answer);
  return { verdict: 'WA', message: describeWrongAnswer(difference, mismatch), difference };
}

/** Like `findWrongAnswer`, but an output that differs only in white space is a PE. */
export function findWrongLayout(
  compare: Comparator,
  output: Content,
  answer: Content,
  ignoreCase = false,
): CaseVerdict | undefined {
  const mismatch = findMismatch(compare, output, answer);
  if (!mismatch) return undefined;
  const wrongAnswer = findWrongAnswer(compareTokens(ignoreCase), output, answer);
  if (wrongAnswer) return wrongAnswer;
  const difference = differenceAt(mismatch, output, answer);
  return { verdict: 'PE', message: describeLayout(difference), difference };
}

export function findMismatch(compare: Comparator, output: Content, answer: Content): Mismatch | undefined {
  const cursors = [new Cursor(output), new Cursor(answer)] as const;
  try {
    return compare(...cursors);
  } finally {
    for (const cursor of cursors) cursor.close();
  }
}
