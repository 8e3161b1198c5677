import { advanceBoth, type Comparator, type Cursor, END, isSpace, mismatchAt, sharedLength } from './cursor.ts';

/** Splits on ASCII white space, and compares token with token. */
export function compareTokens(ignoreCase: boolean): Comparator {
  return compareEachToken((output, answer) => {
    let got = output.peek();
    let expected = answer.peek();
    while (isInToken(got) && isSameByte(got, expected, ignoreCase)) {
      got = output.next();
      expected = answer.next();
    }
    return isInToken(got) || isInToken(expected) ? mismatchAt(output, answer) : undefined;
  });
}

/** `compareToken` starts on a token of each side, and leaves the cursors behind them if it accepts. */
export function compareEachToken(compareToken: Comparator): Comparator {
  return (output, answer) => {
    for (;;) {
      skipSharedTokens(output, answer);
      const outputEnded = output.skipSpace() === END;
      const answerEnded = answer.skipSpace() === END;
      if (outputEnded && answerEnded) return undefined;
      if (outputEnded || answerEnded)
        return { ...mismatchAt(output, answer), ended: outputEnded ? 'output' : 'answer' };
      const mismatch = compareToken(output, answer);
      if (mismatch) return mismatch;
    }
  };
}

export function isInToken(byte: number): boolean {
  return byte > 0x20 || (byte !== END && !isSpace(byte));
}

export function isSameByte(a: number, b: number, ignoreCase: boolean): boolean {
  return a === b || (ignoreCase && lowerCase(a) === lowerCase(b));
}

function lowerCase(byte: number): number {
  return byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
}

function skipSharedTokens(output: Cursor, answer: Cursor): void {
  let length = sharedLength(output, answer);
  while (length > 0 && !isSpace(output.chunk[output.index + length - 1] as number)) length--;
  advanceBoth(output, answer, length);
}
