import { offsetOfSide } from '../checkers/prompts.ts';
import { borderAtOrAfter, borderAtOrBefore } from '../checkers/utf8.ts';
import { bytesOf } from '../files/content.ts';
import type { Content } from '../model/content.ts';
import type { Execution } from '../model/execution.ts';
import type { Difference, TranscriptPart } from '../model/report/report.ts';
import { KB, MB } from '../model/units.ts';

interface Stretch {
  readonly bytes: Buffer;
  readonly typed?: true;
  readonly differs?: true;
}

const READ_BYTES = 8 * MB;
/** This much is shown of the run's start, and on each side of the difference or of the last read. */
const SHOWN_BYTES = 600;
const ENDING_BYTES = 2 * KB;

/** Shows a run whose input was typed as a terminal would have. */
export function transcriptOf(
  input: Content,
  { stdout, reads = [] }: Execution,
  difference?: Difference,
): TranscriptPart[] {
  const wanted = difference ? READ_BYTES : Math.min(READ_BYTES, (reads.at(-1)?.[0] ?? 0) + ENDING_BYTES);
  const [printed, typed] = [bytesOf(stdout, 0, wanted), bytesOf(input, 0, READ_BYTES)];
  const place =
    difference && stdout.sizeBytes <= READ_BYTES ? offsetOfSide(difference.actual, printed.toString('latin1')) : -1;
  const stretches: Stretch[] = [];
  const print = (from: number, to: number, isLast: boolean): void => {
    const differs = place >= from && (place < to || isLast);
    stretches.push({ bytes: printed.subarray(from, differs ? place : to) });
    if (differs) stretches.push({ bytes: printed.subarray(place, to), differs });
  };
  for (const [index, [end, given]] of reads.entries()) {
    print(reads[index - 1]?.[0] ?? 0, end, false);
    const line = typed.subarray(given, typed.indexOf('\n', given) + 1 || undefined);
    const isEnded = line.length === 0 || line.at(-1) === 0x0a;
    stretches.push({ bytes: isEnded ? line : Buffer.concat([line, Buffer.from('\n')]), typed: true });
  }
  const beforeEnding = stretches.length;
  print(reads.at(-1)?.[0] ?? 0, printed.length, true);
  const marked = stretches.findIndex(({ differs }) => differs);
  return excerpt(stretches, marked < 0 ? beforeEnding : marked);
}

/** Keeps the start of the run, and what is near the start of the stretch at `focus`. */
function excerpt(stretches: readonly Stretch[], focus: number): TranscriptPart[] {
  const centre = stretches.slice(0, focus).reduce((sum, { bytes }) => sum + bytes.length, 0);
  const end = centre + SHOWN_BYTES;
  const ranges =
    centre <= 2 * SHOWN_BYTES
      ? [[0, end]]
      : [
          [0, SHOWN_BYTES],
          [centre - SHOWN_BYTES, end],
        ];
  return ranges.flatMap(([from = 0, to = 0]) => {
    const parts: TranscriptPart[] = [];
    let at = 0;
    for (const { bytes, ...marks } of stretches) {
      const [start, stop] = [from - at, to - at];
      at += bytes.length;
      if (stop <= 0 || start > bytes.length) continue;
      const text = bytes.toString(
        'utf8',
        start > 0 ? borderAtOrAfter(bytes, start) : 0,
        stop < bytes.length ? borderAtOrBefore(bytes, stop) : undefined,
      );
      if (text !== '' || marks.differs) parts.push({ text, ...marks });
    }
    return parts.map((part, index) => (at > to && index === parts.length - 1 ? { ...part, cut: true as const } : part));
  });
}
