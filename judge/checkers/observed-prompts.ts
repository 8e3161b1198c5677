import type { Content } from '../model/content.ts';
import type { Read } from '../model/execution.ts';
import type { BuiltInChecker } from '../model/problem.ts';
import type { CaseVerdict } from '../model/report/report.ts';
import { MB } from '../model/units.ts';
import { type Atom, atomsOf, atomsOfPiece, contentOfLatin1, findReaches, keepAtoms, latin1Of } from './pieces.ts';
import { type Cut, checkIgnoringPrompts, LARGEST_OUTPUT_BYTES, placeInOutput } from './prompts.ts';

/** An output without some of its prompts. */
interface Shortened {
  readonly text: string;
  readonly cuts: readonly Cut[];
}

const LARGEST_PIECES_BYTES = 8 * MB;
/** Other ways to share the answer between the pieces and the output's end are tried until this much has been checked. */
const MOST_CHECKED_BYTES = MB;
const MOST_TRIES = 200;

/** Like `checkOutput`, but what a program printed just before one of its `reads` does not count. Nor does a label. */
export function checkWithoutPrompts(
  checker: BuiltInChecker,
  output: Content,
  answer: Content,
  reads: readonly Read[] = [],
): CaseVerdict {
  const whole = checkIgnoringPrompts(checker, output, answer);
  const lastRead = reads.at(-1)?.[0] ?? 0;
  const isTooLarge = Math.max(output.sizeBytes, answer.sizeBytes) > LARGEST_OUTPUT_BYTES;
  if (whole.verdict === 'AC' || lastRead === 0 || lastRead > LARGEST_PIECES_BYTES || isTooLarge) return whole;

  const [printed, wanted] = [latin1Of(output), latin1Of(answer)];
  const starts = [0, ...reads.map(([end]) => end)];
  const pieces = reads.map(([end], index) => atomsOfPiece(printed.slice(starts[index], end), starts[index] ?? 0));
  const expected = atomsOf(wanted, 0, pieces.reduce((sum, piece) => sum + piece.length, 0) + 1);
  const reaches = findReaches(checker, pieces, expected);
  const reach = reaches.at(-1)?.to ?? 0;
  const check = (kept: readonly (readonly Atom[])[]): CaseVerdict => {
    const { text, cuts } = shorten(printed, kept, lastRead, wanted, expected);
    return placeInOutput(checkIgnoringPrompts(checker, contentOfLatin1(text), answer), text, cuts, output);
  };

  const ending = printed.slice(lastRead);
  const furthest = keepAtoms(reaches, reach);
  const tries = Math.min(MOST_TRIES, Math.ceil(MOST_CHECKED_BYTES / (printed.length + wanted.length)));
  // A prompt may start as the answer goes on, so the furthest reach is not always the right one.
  const counts = [...Array.from({ length: Math.min(reach, tries) + 1 }, (_, less) => reach - less), 0];
  const failures: CaseVerdict[] = [];
  for (const count of new Set(counts)) {
    const decided = check(keepAtoms(reaches, count));
    if (decided.verdict === 'AC') return decided;
    failures.push(decided);
  }
  const layout = failures.find(({ verdict }) => verdict === 'PE');
  if (layout) return layout;
  // If the output's end has too few lines for the rest of the answer, the mistake lies between the reads.
  if (countLines(wanted.slice(expected[reach]?.start ?? wanted.length)) > countLines(ending)) {
    const last = furthest.findLastIndex((atoms) => atoms.length > 0);
    const lines = pieces.map((piece, index) => (index > 0 && index >= last ? endedLines(printed, piece) : []));
    return check(
      furthest.map((atoms, index) => (atoms.length > (lines[index]?.length ?? 0) ? atoms : (lines[index] ?? []))),
    );
  }
  return failures.reduce((best, one) => (progressOf(one) >= progressOf(best) ? one : best));
}

function progressOf({ difference }: CaseVerdict): number {
  return difference ? difference.expected.line * MB + difference.expected.before.length : 0;
}

function countLines(text: string): number {
  return text.split('\n').filter((line) => line.trim() !== '').length;
}

/** The atoms of a piece, without its last line, which is taken for the prompt. */
function endedLines(printed: string, piece: readonly Atom[]): readonly Atom[] {
  const last = piece.at(-1);
  const lastLine = piece.findLastIndex(({ gap }) => gap.includes('\n'));
  const isOneEndedLine = lastLine <= 0 && last && printed[last.start + last.text.length] === '\n';
  return isOneEndedLine ? piece : piece.slice(0, Math.max(0, lastLine));
}

/**
 * Joins the kept atoms and all that follows the last read. Where something was dropped or typed, a person cannot see
 * which white space is the prompt's, so the answer's is used. Only a line's indent stays the program's own.
 */
function shorten(
  printed: string,
  kept: readonly (readonly Atom[])[],
  lastRead: number,
  wanted: string,
  expected: readonly Atom[],
): Shortened {
  let text = '';
  let count = 0;
  const cuts: Cut[] = [];
  const add = (atom: Atom, previous: Atom | undefined, isFirstPrinted: boolean, end: number): void => {
    const follows = previous && previous.start + previous.text.length + atom.gap.length === atom.start;
    const gap = expected[count]?.gap ?? '\n';
    const startsLine = count === 0 || gap.includes('\n');
    const indent = atom.gap.slice(atom.gap.lastIndexOf('\n') + 1);
    if (follows) text += atom.gap;
    else text += isFirstPrinted && startsLine ? gap.slice(0, gap.lastIndexOf('\n') + 1) + indent : gap;
    if (!follows) cuts.push({ offset: text.length, removed: atom.start - text.length });
    text += printed.slice(atom.start, end);
    count++;
  };
  for (const atoms of kept) {
    for (const [index, atom] of atoms.entries()) {
      const followsLabel =
        atom.gap !== '' && !atom.gap.includes('\n') && /[:=?>]/.test(printed[atom.start - atom.gap.length - 1] ?? '');
      add(atom, atoms[index - 1], !followsLabel, atom.start + atom.text.length);
    }
  }
  const [first] = atomsOf(printed.slice(lastRead), lastRead, 1);
  if (first) add(first, undefined, true, printed.length);
  else {
    cuts.push({ offset: text.length, removed: printed.length - text.length });
    text += expected[count]?.gap ?? wanted.slice(wanted.trimEnd().length);
  }
  return { text, cuts };
}
