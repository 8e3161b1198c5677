import type { Content } from '../../model/content.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { type Cursor, END, type Mismatch, mismatchAt } from '../compare/cursor.ts';
import { isSameByte } from '../compare/tokens.ts';
import { findWrongLayout } from '../compare/verdicts.ts';

/** Every byte must match, except that the letters A to Z may be in upper or lower case. */
export function checkExactlyInAnyCase(output: Content, answer: Content): CaseVerdict | undefined {
  return findWrongLayout(compareInAnyCase, output, answer, true);
}

function compareInAnyCase(output: Cursor, answer: Cursor): Mismatch | undefined {
  let got = output.peek();
  let expected = answer.peek();
  while (got !== END && isSameByte(got, expected, true)) {
    got = output.next();
    expected = answer.next();
  }
  return got === expected ? undefined : mismatchAt(output, answer);
}
