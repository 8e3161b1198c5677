// A copied page does not mark where a sample ends and the paragraph that explains it starts.
import type { Site } from './sites.ts';

export interface SampleEnd {
  /** The number of lines that are data. */
  readonly length: number;
  /** Whether some of those lines may be an explanation. */
  readonly isDoubtful: boolean;
}

const NOT_ASCII = /[^\t -~]/;

/** `known` is text in which a sentence is likely to be data too: the statement, and the sample's input. */
export function findAnswerEnd(lines: readonly string[], site: Site, known: string): SampleEnd {
  const [first = ''] = lines;
  // If the answer starts with a sentence, another sentence tells nothing.
  const startsAsProse = isProse(first);
  const shapes = shapeOf(known);
  const isExplanation = (line: string): boolean => {
    if (line.trim() === '') return !site.hasBlankLines;
    if (NOT_ASCII.test(line) && !NOT_ASCII.test(first)) return !known.includes(line.trim());
    return !startsAsProse && isProse(line) && !shapes.includes(shapeOf(line));
  };
  let length = lines.findIndex((line, index) => index > 0 && isExplanation(line));
  if (length < 0) length = lines.length;
  else if (lines[length]?.trim()) length = findSentenceStart(lines, length);
  while (length > 0 && lines[length - 1]?.trim() === '') length--;
  const later = lines.slice(1, length);
  const hasOddLine = later.some((line) => line.trim() === '' || isProse(line) || isUnlike(line, first));
  return { length, isDoubtful: hasOddLine || (startsAsProse && !shapes.includes(shapeOf(first))) };
}

/** An input is seldom explained and often holds English, so only a sentence in another script ends it. */
export function findInputEnd(lines: readonly string[], answer: string): SampleEnd {
  const isExplanation = (line: string): boolean => /(?:[다요]\.|。)\s*$/.test(line) && !answer.includes(line.trim());
  let length = lines.findIndex((line) => NOT_ASCII.test(line));
  if (length < 0 || !isExplanation(lines[length] ?? '')) return { length: lines.length, isDoubtful: false };
  while (length > 0 && lines[length - 1]?.trim() === '') length--;
  return { length, isDoubtful: false };
}

/** A browser breaks the line at each formula, so a sentence may start some lines above its first clear words. */
function findSentenceStart(lines: readonly string[], clearLine: number): number {
  const start = lines.findIndex((line, index) => index > 0 && /^[A-Z][a-z]*,?(?: [a-z]+,?)* $/.test(line));
  return start > 0 && start < clearLine && !lines[0]?.endsWith(' ') ? start : clearLine;
}

function isProse(line: string): boolean {
  if (NOT_ASCII.test(line)) return true;
  const words = line.split(' ').filter((word) => /^[A-Za-z][a-z']+[,.:]?$/.test(word));
  const hasEnd = /[.:!?]\)?\s*$/.test(line);
  return words.length >= (hasEnd ? 2 : 3) && (hasEnd || /^[A-Z][a-z]*,? /.test(line));
}

/** Whether a line has words or a formula, although the answer's first line has none. */
function isUnlike(line: string, first: string): boolean {
  return [/[a-z]{2} | [a-z]{2}/, /=/, /\.\s*$/].some((pattern) => pattern.test(line) && !pattern.test(first));
}

/** Keeps only the words of two or more letters, so that "Case 3 has no way." is found in "Case x has no way". */
function shapeOf(text: string): string {
  return ` ${(text.match(/\p{L}{2,}/gu) ?? []).join(' ')} `;
}
