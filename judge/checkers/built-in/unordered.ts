import { bytesOf } from '../../files/content.ts';
import { ANY_ORDER } from '../../messages/any-order.ts';
import type { Content } from '../../model/content.ts';
import type { BuiltInChecker, Tolerance } from '../../model/problem.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { shorten } from '../calls/values.ts';
import { areCloseTexts } from '../compare/float.ts';
import { findUnmatched } from '../compare/unmatched.ts';
import { type Closeness, findUnmatchedClose, largestOf } from '../compare/unmatched-close.ts';

const SHOWN_CHARACTERS = 60;

/** Compares lines in any order, and under `unordered-deep` each line's tokens too. Blank lines and spacing do not count. */
export function checkUnordered(
  output: Content,
  answer: Content,
  { kind, tolerance }: BuiltInChecker,
): CaseVerdict | undefined {
  const isDeep = kind === 'unordered-deep';
  const keyOf = (line: string): string => (isDeep ? tokensOf(line).sort() : tokensOf(line)).join(' ');
  const unmatched = tolerance
    ? findUnmatchedClose(linesOf(output), linesOf(answer), closenessOf(tolerance, isDeep))
    : findUnmatched(linesOf(output), linesOf(answer), keyOf);
  if (!unmatched) return undefined;
  const text = Buffer.from(unmatched.item, 'latin1').toString().trim();
  const line = JSON.stringify(shorten(text, SHOWN_CHARACTERS));
  return { verdict: 'WA', message: (unmatched.isExtra ? ANY_ORDER.extraLine : ANY_ORDER.missingLine)({ line }) };
}

function closenessOf(tolerance: Tolerance, isDeep: boolean): Closeness<string> {
  const inOrder: Closeness<string> = {
    tolerance,
    sizeOf: (text) => largestOf(tokensOf(text).map(Number)),
    isClose: (a, b) => areCloseTexts(a, b, tolerance),
  };
  return isDeep ? { ...inOrder, isClose: (a, b) => !findUnmatchedClose(tokensOf(a), tokensOf(b), inOrder) } : inOrder;
}

function tokensOf(line: string): string[] {
  return line.match(/[^ \t-\r]+/g) ?? [];
}

/** Each character stands for one byte, so that two different invalid sequences stay different. */
function linesOf(content: Content): string[] {
  return bytesOf(content)
    .toString('latin1')
    .split('\n')
    .filter((line) => /[^ \t-\r]/.test(line));
}
