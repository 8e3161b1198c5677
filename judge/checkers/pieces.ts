// A program's reads cut its output into pieces, and the end of each piece may be a prompt.
// Texts here are read as Latin-1, so that an offset is a count of bytes and no encoding is assumed.

import { bytesOf, contentOf } from '../files/content.ts';
import type { Content } from '../model/content.ts';
import type { BuiltInChecker } from '../model/problem.ts';
import { findPromptEnds } from './prompts.ts';
import { checkOutput } from './registry.ts';

/** A word, a number or one other sign. No prompt starts inside one. */
export interface Atom {
  readonly text: string;
  readonly start: number;
  /** The white space before it, within its piece. */
  readonly gap: string;
  /** It is the first of a label, which has this many atoms. */
  labelLength?: number;
}

/** How much of the answer the pieces up to this one can give, if this one starts at the answer's atom `from`. */
export interface Reach {
  readonly from: number;
  readonly to: number;
  readonly atoms: readonly Atom[];
}

const WORD = String.raw`[\w\x80-\xff]+`;
const JOINT = String.raw`(?:(?<=\d)[.,](?=\d)|(?<=\d[eE])[-+](?=\d)|')`;
const ATOM = new RegExp(String.raw`(?:[-+]?\.?(?=\d))?${WORD}(?:${JOINT}${WORD}){0,99}|[^ \t-\r]`, 'g');
/** After this many comparisons, a piece is tried only where the pieces before it end. */
const MOST_COMPARISONS = 1_000_000;

export function latin1Of(content: Content): string {
  return bytesOf(content).toString('latin1');
}

export function contentOfLatin1(text: string): Content {
  return contentOf(Buffer.from(text, 'latin1'));
}

/** Gives the first atoms of a text that starts at `offset` of the output. */
export function atomsOf(text: string, offset = 0, most = Number.POSITIVE_INFINITY): Atom[] {
  const atoms: Atom[] = [];
  let end = 0;
  for (const { 0: found, index } of text.matchAll(ATOM)) {
    if (atoms.length >= most) break;
    atoms.push({ text: found, start: offset + index, gap: text.slice(end, index) });
    end = index + found.length;
  }
  return atoms;
}

/** Gives the atoms of a piece, with the labels at the start of its lines marked. */
export function atomsOfPiece(text: string, offset: number): Atom[] {
  const atoms = atomsOf(text, offset);
  for (let at = 0; at < atoms.length; at++) {
    const { gap, start } = atoms[at] as Atom;
    if (at > 0 && !gap.includes('\n')) continue;
    let first = at;
    for (const end of findPromptEnds(text, start - offset, Number.POSITIVE_INFINITY)) {
      let next = first;
      while ((atoms[next]?.start ?? Number.POSITIVE_INFINITY) < offset + end) next++;
      if (next > first) (atoms[first] as Atom).labelLength = next - first;
      first = next;
    }
  }
  return atoms;
}

/** A piece may give none of its atoms, so the pieces can give every part of the answer's start, up to their reach. */
export function findReaches(checker: BuiltInChecker, pieces: readonly Atom[][], answer: readonly Atom[]): Reach[] {
  const isSame = sameUnder(checker);
  let comparisons = 0;
  const match = (piece: readonly Atom[], from: number): Atom[] => {
    const kept: Atom[] = [];
    const fits = (at: number, ahead: number): boolean => {
      comparisons++;
      const wanted = answer[from + kept.length + ahead];
      return wanted !== undefined && isSame((piece[at + ahead] as Atom).text, wanted.text);
    };
    for (let at = 0; at < piece.length; ) {
      const atom = piece[at] as Atom;
      const length = atom.labelLength ?? 0;
      let fitting = 0;
      while (fitting < length && fits(at, fitting)) fitting++;
      // A label is dropped if the answer goes on after it.
      const isDropped = fitting < length && at + length < piece.length && (fitting === 0 || fits(at + length, 0));
      if (isDropped) at += length;
      else if (fits(at++, 0)) kept.push(atom);
      else break;
    }
    return kept;
  };
  let to = 0;
  return pieces.map((piece) => {
    let best: Reach = { from: to, to, atoms: [] };
    for (let from = to; from >= 0 && from + piece.length > best.to; from--) {
      const atoms = match(piece, from);
      if (from + atoms.length > best.to) best = { from, to: from + atoms.length, atoms };
      if (comparisons > MOST_COMPARISONS) break;
    }
    to = best.to;
    return best;
  });
}

/** Gives the atoms of each piece that together are the answer's first `count`. Earlier pieces are preferred. */
export function keepAtoms(reaches: readonly Reach[], count: number): (readonly Atom[])[] {
  const kept: (readonly Atom[])[] = reaches.map(() => []);
  let left = count;
  for (let index = reaches.length - 1; index >= 0; index--) {
    if (left <= (reaches[index - 1]?.to ?? 0)) continue;
    const { from, atoms } = reaches[index] as Reach;
    kept[index] = atoms.slice(0, left - from);
    left = from;
  }
  return kept;
}

/** The checker has the last word on the whole output, so this may be more generous than it is. */
function sameUnder(checker: BuiltInChecker): (got: string, wanted: string) => boolean {
  const ignoresCase = checker.ignoreCase || checker.kind === 'exact-any-case';
  return (got, wanted) => {
    if (got === wanted || (ignoresCase && got.toLowerCase() === wanted.toLowerCase())) return true;
    if (!checker.tolerance || !/\d/.test(got) || !/\d/.test(wanted)) return false;
    return checkOutput(checker, contentOfLatin1(got), contentOfLatin1(wanted)).verdict === 'AC';
  };
}
