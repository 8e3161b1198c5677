import { contentOf } from '../../files/content.ts';
import type { Tolerance } from '../../model/problem.ts';
import type { Comparator } from './cursor.ts';
import { DecimalReader, type ExactDecimal } from './decimal.ts';
import { compareEachToken, isInToken, isSameByte } from './tokens.ts';
import { findMismatch } from './verdicts.ts';

/** Far more than the relative error of reading and subtracting two numbers as doubles. */
const ROUNDING_MARGIN = 1e-13;

/** Like `tokens`, but two plain decimal numbers may differ by the tolerance. */
export function compareFloats(tolerance: Tolerance, ignoreCase: boolean): Comparator {
  const gotNumber = new DecimalReader();
  const expectedNumber = new DecimalReader();
  return compareEachToken((output, answer) => {
    gotNumber.reset();
    expectedNumber.reset();
    let got = output.peek();
    let expected = answer.peek();
    while (isInToken(got) && isSameByte(got, expected, ignoreCase)) {
      gotNumber.push(got);
      expectedNumber.push(expected);
      got = output.next();
      expected = answer.next();
    }
    if (!isInToken(got) && !isInToken(expected)) return undefined;

    const outputOffset = output.offset;
    const answerOffset = answer.offset;
    for (; isInToken(got); got = output.next()) gotNumber.push(got);
    for (; isInToken(expected); expected = answer.next()) expectedNumber.push(expected);
    return isClose(gotNumber, expectedNumber, tolerance) ? undefined : { outputOffset, answerOffset };
  });
}

/** Compares two texts as `compareFloats` does. Each character stands for one byte. */
export function areCloseTexts(actual: string, expected: string, tolerance: Tolerance): boolean {
  if (actual === expected) return true;
  const [output, answer] = [contentOf(Buffer.from(actual, 'latin1')), contentOf(Buffer.from(expected, 'latin1'))];
  return !findMismatch(compareFloats(tolerance, false), output, answer);
}

function isClose(got: DecimalReader, expected: DecimalReader, tolerance: Tolerance): boolean {
  const gotValue = got.approximate();
  const expectedValue = expected.approximate();
  if (!Number.isFinite(gotValue) || !Number.isFinite(expectedValue)) return false;
  const allowed = Math.max(tolerance.absolute, tolerance.relative * Math.abs(expectedValue));
  const excess = Math.abs(gotValue - expectedValue) - allowed;
  const margin = ROUNDING_MARGIN * Math.max(Math.abs(gotValue), Math.abs(expectedValue));
  return Math.abs(excess) > margin ? excess < 0 : isExactlyClose(got.exact(), expected.exact(), tolerance);
}

/** For the borderline, where doubles cannot tell: 1.1 - 1 is above 0.1 in binary. */
function isExactlyClose(got: ExactDecimal, expected: ExactDecimal, tolerance: Tolerance): boolean {
  const absolute = decimalOf(tolerance.absolute);
  const share = decimalOf(tolerance.relative);
  const relative = { digits: share.digits * expected.digits, exponent: share.exponent + expected.exponent };
  const unit = Math.min(got.exponent, expected.exponent, absolute.exponent, relative.exponent);
  const inUnits = ({ digits, exponent }: ExactDecimal): bigint => digits * 10n ** BigInt(exponent - unit);
  const distance = magnitude(inUnits(got) - inUnits(expected));
  return distance <= inUnits(absolute) || distance <= magnitude(inUnits(relative));
}

/** The number as its author typed it, which is the shortest text that gives this double. */
function decimalOf(value: number): ExactDecimal {
  const reader = new DecimalReader();
  for (const byte of Buffer.from(String(value))) reader.push(byte);
  return reader.exact();
}

function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}
