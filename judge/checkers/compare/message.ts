import type { Difference, DifferenceSide } from '../../model/report/report.ts';
import type { Mismatch } from './cursor.ts';

/** Of a long token, this many characters are quoted on each side of the difference. */
const QUOTED_CHARACTERS = 20;
const SPACE = /[ \t-\r]/;
const SPACE_NAMES: Readonly<Record<string, string>> = {
  ' ': 'a space',
  '\t': 'a tab',
  '\n': 'a line break',
  '\v': 'a vertical tab',
  '\f': 'a form feed',
  '\r': 'a carriage return',
};

export function describeWrongAnswer({ expected, actual }: Difference, { ended, outputOffset }: Mismatch): string {
  if (outputOffset === 0 && ended === 'output') return 'printed nothing';
  if (ended === 'output') return `line ${expected.line}: output ended early, expected ${quoteToken(expected)}`;
  if (ended === 'answer') return `line ${actual.line}: expected no more output, got ${quoteToken(actual)}`;
  return `line ${actual.line}: expected ${quoteToken(expected)}, got ${quoteToken(actual)}`;
}

/** Describes a difference that is only in white space. */
export function describeLayout({ expected, actual }: Difference): string {
  return `line ${actual.line}: expected ${nameNext(expected)}, got ${nameNext(actual)}`;
}

function nameNext(side: DifferenceSide): string {
  if (side.after === '') return 'the end of the output';
  return SPACE_NAMES[side.after.charAt(0)] ?? quoteToken(side);
}

function quoteToken({ before, after }: DifferenceSide): string {
  const head = [...(before.split(SPACE).at(-1) ?? '')];
  const tail = [...(after.split(SPACE)[0] ?? '')];
  const start = head.length > QUOTED_CHARACTERS ? ['…', ...head.slice(-QUOTED_CHARACTERS)] : head;
  const end = tail.length > QUOTED_CHARACTERS ? [...tail.slice(0, QUOTED_CHARACTERS), '…'] : tail;
  return `"${start.join('')}${end.join('')}"`;
}
