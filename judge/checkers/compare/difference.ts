import type { Content } from '../../model/content.ts';
import type { Difference, DifferenceSide } from '../../model/report/report.ts';
import { borderAtOrAfter, borderAtOrBefore } from '../utf8.ts';
import { LF, type Mismatch } from './cursor.ts';

/** How much is shown on each side of a difference. The line with the difference counts for both sides. */
const CONTEXT_LINES = 3;
const CONTEXT_BYTES = 240;

export function differenceAt({ outputOffset, answerOffset }: Mismatch, output: Content, answer: Content): Difference {
  return { expected: sideAt(answer, answerOffset), actual: sideAt(output, outputOffset) };
}

function sideAt(content: Content, offset: number): DifferenceSide {
  // One more byte on each side shows whether the excerpt is cut there.
  const from = Math.max(0, offset - CONTEXT_BYTES - 1);
  const { bytes, line } = readAround(content, from, offset, offset + CONTEXT_BYTES + 1);
  const point = borderAtOrBefore(bytes, offset - from);
  const start = contextStart(bytes, point, Math.max(0, offset - CONTEXT_BYTES) - from);
  const end = contextEnd(bytes, point);
  return {
    line,
    before: bytes.toString('utf8', start, point),
    after: bytes.toString('utf8', point, end),
    cutBefore: start > 0 && bytes[start - 1] !== LF,
    cutAfter: end < bytes.length,
  };
}

/** The bytes from `from` up to `to`, and the line on which `offset` lies, in one pass. */
function readAround(content: Content, from: number, offset: number, to: number): { bytes: Buffer; line: number } {
  const parts: Buffer[] = [];
  let line = 1;
  let position = 0;
  for (const chunk of content.chunks()) {
    line += countLineBreaks(chunk, Math.min(chunk.length, offset - position));
    if (position + chunk.length > from) {
      parts.push(Buffer.from(chunk.subarray(Math.max(0, from - position), to - position)));
    }
    position += chunk.length;
    if (position >= to) break;
  }
  return { bytes: Buffer.concat(parts), line };
}

function countLineBreaks(bytes: Buffer, end: number): number {
  let count = 0;
  for (let index = 0; index < end; index++) if (bytes[index] === LF) count++;
  return count;
}

function contextStart(bytes: Buffer, point: number, earliest: number): number {
  let lines = 0;
  for (let index = point; index > earliest; index--) {
    if (bytes[index - 1] === LF && ++lines === CONTEXT_LINES) return index;
  }
  return earliest === 0 ? 0 : borderAtOrAfter(bytes, earliest);
}

function contextEnd(bytes: Buffer, point: number): number {
  const latest = Math.min(bytes.length, point + CONTEXT_BYTES);
  let lines = 0;
  for (let index = point; index < latest; index++) {
    if (bytes[index] === LF && ++lines === CONTEXT_LINES) return index + 1;
  }
  return latest === bytes.length ? latest : borderAtOrBefore(bytes, latest);
}
