import { DIFFERENCES, SPACES } from '../../messages/cases.ts';
import type { Message, Part } from '../../messages/message.ts';
import type { Difference, DifferenceSide } from '../../model/report/report.ts';
import type { Mismatch } from './cursor.ts';

/** Of a long token, this many characters are quoted on each side of the difference. */
const QUOTED_CHARACTERS = 20;
const SPACE = /[ \t-\r]/;
const SPACE_NAMES: Readonly<Record<string, Message>> = {
  ' ': SPACES.space(),
  '\t': SPACES.tab(),
  '\n': SPACES.lineBreak(),
  '\v': SPACES.verticalTab(),
  '\f': SPACES.formFeed(),
  '\r': SPACES.carriageReturn(),
};

export function describeWrongAnswer({ expected, actual }: Difference, { ended, outputOffset }: Mismatch): Message {
  if (outputOffset === 0 && ended === 'output') return DIFFERENCES.nothing();
  if (ended === 'output') return DIFFERENCES.endedEarly({ line: expected.line, expected: quoteToken(expected) });
  if (ended === 'answer') return DIFFERENCES.extraOutput({ line: actual.line, actual: quoteToken(actual) });
  return DIFFERENCES.mismatch({ line: actual.line, expected: quoteToken(expected), actual: quoteToken(actual) });
}

/** Describes a difference that is only in white space. */
export function describeLayout({ expected, actual }: Difference): Message {
  return DIFFERENCES.mismatch({ line: actual.line, expected: nameNext(expected), actual: nameNext(actual) });
}

function nameNext(side: DifferenceSide): Part {
  if (side.after === '') return SPACES.end();
  return SPACE_NAMES[side.after.charAt(0)] ?? quoteToken(side);
}

function quoteToken({ before, after }: DifferenceSide): string {
  const head = [...(before.split(SPACE).at(-1) ?? '')];
  const tail = [...(after.split(SPACE)[0] ?? '')];
  const start = head.length > QUOTED_CHARACTERS ? ['…', ...head.slice(-QUOTED_CHARACTERS)] : head;
  const end = tail.length > QUOTED_CHARACTERS ? [...tail.slice(0, QUOTED_CHARACTERS), '…'] : tail;
  return `"${start.join('')}${end.join('')}"`;
}
