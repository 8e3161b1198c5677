import { bytesOf } from '../../files/content.ts';
import { ANY_ORDER } from '../../messages/any-order.ts';
import type { Content } from '../../model/content.ts';
import type { BuiltInChecker } from '../../model/problem.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { shorten } from '../calls/values.ts';
import { findUnmatched } from '../compare/unmatched.ts';

const SHOWN_CHARACTERS = 60;

/** Compares lines in any order, and under `unordered-deep` each line's tokens too. Blank lines and spacing do not count. */
export function checkUnordered(output: Content, answer: Content, { kind }: BuiltInChecker): CaseVerdict | undefined {
  const keyOf = (line: string): string => {
    const tokens = line.match(/[^ \t-\r]+/g) ?? [];
    return (kind === 'unordered-deep' ? tokens.sort() : tokens).join(' ');
  };
  const unmatched = findUnmatched(linesOf(output), linesOf(answer), keyOf);
  if (!unmatched) return undefined;
  const text = Buffer.from(unmatched.item, 'latin1').toString().trim();
  const line = JSON.stringify(shorten(text, SHOWN_CHARACTERS));
  return { verdict: 'WA', message: (unmatched.isExtra ? ANY_ORDER.extraLine : ANY_ORDER.missingLine)({ line }) };
}

/** Each character stands for one byte, so that two different invalid sequences stay different. */
function linesOf(content: Content): string[] {
  return bytesOf(content)
    .toString('latin1')
    .split('\n')
    .filter((line) => /[^ \t-\r]/.test(line));
}
