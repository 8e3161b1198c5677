import type { Content } from '../../model/content.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { advanceBoth, CR, type Cursor, END, isSpace, LF, type Mismatch, sharedLength } from '../compare/cursor.ts';
import { findWrongLayout } from '../compare/verdicts.ts';

/** Compares line by line. It ignores CR, white space at the end of a line, and blank lines at the end. */
export function checkLines(output: Content, answer: Content): CaseVerdict | undefined {
  return findWrongLayout(compareLines, output, answer);
}

function compareLines(output: Cursor, answer: Cursor): Mismatch | undefined {
  for (;;) {
    advanceBoth(output, answer, sharedLength(output, answer));
    const byte = skipReturns(output);
    if (byte === skipReturns(answer) && byte !== END) continue;

    // The lines differ here. That is allowed only if the rest of both is white space.
    const outputOffset = output.offset;
    const answerOffset = answer.offset;
    const got = skipBlanks(output);
    const expected = skipBlanks(answer);
    if (got === LF && expected === LF) continue;
    const ended = (got === END || expected === END) && output.skipSpace() === answer.skipSpace();
    return ended ? undefined : { outputOffset, answerOffset };
  }
}

function skipReturns(cursor: Cursor): number {
  let byte = cursor.peek();
  while (byte === CR) byte = cursor.next();
  return byte;
}

function skipBlanks(cursor: Cursor): number {
  let byte = cursor.peek();
  while (byte !== LF && isSpace(byte)) byte = cursor.next();
  return byte;
}
