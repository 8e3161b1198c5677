import { bytesOf, contentOf } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { CR, LF } from '../compare/cursor.ts';
import { checkExactly } from './exact.ts';
import { checkLines } from './lines.ts';

const SPACE = 0x20;
const BLANKS = [SPACE, 0x09, CR];

/**
 * Compares as the testcase-ac archive does. White space at the very end is ignored. Besides, either every line break
 * counts as a space, or one space at the end of a line is ignored.
 */
export function checkAsBoj(output: Content, answer: Content): CaseVerdict | undefined {
  const [got, expected] = [trimEnd(bytesOf(output)), trimEnd(bytesOf(answer))];
  if ([joinLines, dropLastSpaces].some((tidy) => tidy(got).equals(tidy(expected)))) return undefined;
  return checkLines(output, answer) ?? checkExactly(contentOf(got), contentOf(expected));
}

/** Removes the white space at the end of each line, and at the very end. */
export function trimLines(content: Content): Content {
  const bytes = trimEnd(bytesOf(content));
  const kept = Buffer.alloc(bytes.length);
  let length = 0;
  for (const byte of bytes) {
    while (byte === LF && BLANKS.includes(kept[length - 1] ?? LF)) length--;
    kept[length++] = byte;
  }
  return contentOf(kept.subarray(0, length));
}

function trimEnd(bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== LF && !BLANKS.includes(byte)) + 1);
}

function joinLines(bytes: Buffer): Buffer {
  const joined = Buffer.from(bytes);
  for (let at = 0; at < joined.length; at++) if (joined[at] === LF) joined[at] = SPACE;
  return joined;
}

function dropLastSpaces(bytes: Buffer): Buffer {
  const kept = Buffer.alloc(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] !== SPACE || bytes[at + 1] !== LF) kept[length++] = bytes[at] as number;
  }
  return kept.subarray(0, length);
}
