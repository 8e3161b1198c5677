import { bytesOf, contentOf } from '../../files/content.ts';
import { RESULT_MARK } from '../../model/calls.ts';
import type { Content } from '../../model/content.ts';
import { KB } from '../../model/units.ts';
import { keepEnds } from './output.ts';

const PRINTED_BYTES = 8 * KB;

/** Separates the results of a program's calls from what the solution itself printed. It discards `stdout`. */
export function splitResults(stdout: Content, keepsAll = false): { results: Content; printed: string } {
  const bytes = bytesOf(stdout);
  stdout.discard();
  const results = Buffer.allocUnsafe(bytes.length);
  const most = keepsAll ? bytes.length : PRINTED_BYTES;
  let length = 0;
  let printed = '';
  for (let start = 0; start < bytes.length; ) {
    const found = bytes.indexOf(RESULT_MARK, start);
    const mark = found < 0 ? bytes.length : found;
    if (printed.length < most) printed += bytes.toString('utf8', start, Math.min(mark, start + most));
    const lineStart = Math.min(bytes.length, mark + RESULT_MARK.length);
    // A line with no end was cut off, and is no result.
    start = bytes.indexOf('\n', lineStart) + 1;
    if (start === 0) break;
    length += bytes.copy(results, length, lineStart, start);
  }
  return {
    results: contentOf(Buffer.from(results.subarray(0, length))),
    printed: keepsAll ? printed : keepEnds(printed),
  };
}
