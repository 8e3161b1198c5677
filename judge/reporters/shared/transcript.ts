import type { CaseResult, TranscriptPart } from '../../model/report/report.ts';
import { plainData } from './plain-text.ts';

/** A stretch of one line. Its text is escaped, and is empty only where the output ends or breaks off too early. */
export interface TranscriptSpan {
  readonly text: string;
  readonly typed?: boolean;
  readonly differs?: boolean;
}

/** Splits a transcript into the lines of a terminal. A part that is left out becomes a line with an ellipsis. */
export function transcriptLines(parts: readonly TranscriptPart[]): TranscriptSpan[][] {
  const lines: TranscriptSpan[][] = [];
  let line: TranscriptSpan[] = [];
  const endLine = (): void => {
    lines.push(line);
    line = [];
  };
  for (const { text, typed, differs, cut } of parts) {
    for (const [index, piece] of text.split(/\r?\n/).entries()) {
      if (index > 0) endLine();
      const isMarked = differs && index === 0;
      if (piece === '' && !isMarked) continue;
      // The line is escaped as a whole, because a CI command could start in one span and end in the next.
      const before = line.map((span) => span.text).join('');
      line.push({ text: plainData(before + piece).slice(before.length), typed, differs: isMarked });
    }
    if (!cut) continue;
    if (line.length > 0) endLine();
    lines.push([{ text: '…' }]);
  }
  return line.length > 0 ? [...lines, line] : lines;
}

/** Shows a line without colour: what was typed stands between ‹ and ›. */
export function spanText({ text, typed }: TranscriptSpan): string {
  return typed ? `‹${text}›` : text;
}

/** The text of a line before its difference. A line without the difference gives undefined. */
export function textBeforeDifference(line: readonly TranscriptSpan[]): string | undefined {
  const index = line.findIndex(({ differs }) => differs);
  return index < 0 ? undefined : line.slice(0, index).map(spanText).join('');
}

/** A transcript holds all that was printed, so it is shown in place of the output. */
export function outputBesideTranscript({ output, transcript }: CaseResult): CaseResult['output'] {
  return transcript?.length ? undefined : output;
}
