import type { Content } from '../model/content.ts';
import type { BuiltInChecker } from '../model/problem.ts';
import type { Difference } from '../model/report/report.ts';
import { type Comparator, Cursor, type Mismatch } from './cursor.ts';
import { differenceAt } from './difference.ts';
import { compareExactly } from './exact.ts';
import { compareFloats } from './float.ts';
import { compareLines } from './lines.ts';
import { describeLayout, describeWrongAnswer } from './message.ts';
import { compareTokens } from './tokens.ts';

export interface CheckOutcome {
  readonly verdict: 'AC' | 'WA' | 'PE';
  /** It quotes the output as printed, control characters and all. */
  readonly message: string;
  readonly difference?: Difference;
}

const ACCEPTED: CheckOutcome = { verdict: 'AC', message: '' };

export function checkOutput(checker: BuiltInChecker, output: Content, answer: Content): CheckOutcome {
  // Most outputs are identical to their answers, which satisfies every checker and is the quickest to find out.
  const inBytes = findMismatch(compareExactly, output, answer);
  if (!inBytes) return ACCEPTED;

  const inLayout = checker.kind === 'lines' ? findMismatch(compareLines, output, answer) : inBytes;
  if (!inLayout) return ACCEPTED;

  const inTokens = findMismatch(tokenComparison(checker), output, answer);
  if (inTokens) {
    const difference = differenceAt(inTokens, output, answer);
    return { verdict: 'WA', message: describeWrongAnswer(difference, inTokens), difference };
  }
  if (checker.kind === 'tokens') return ACCEPTED;

  const difference = differenceAt(inLayout, output, answer);
  return { verdict: 'PE', message: describeLayout(difference), difference };
}

function tokenComparison(checker: BuiltInChecker): Comparator {
  if (checker.kind !== 'tokens') return compareTokens(false);
  return checker.tolerance ? compareFloats(checker.tolerance, checker.ignoreCase) : compareTokens(checker.ignoreCase);
}

function findMismatch(compare: Comparator, output: Content, answer: Content): Mismatch | undefined {
  const cursors = [new Cursor(output), new Cursor(answer)] as const;
  try {
    return compare(...cursors);
  } finally {
    for (const cursor of cursors) cursor.close();
  }
}
