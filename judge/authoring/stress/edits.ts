import { countedRemovals, crossRemovals } from './counts.ts';
import {
  type Edit,
  rangesOf,
  type TokenLines,
  type TokenPosition,
  widthOf,
  without,
  withToken,
} from './token-lines.ts';

export type Pass = (tokenLines: TokenLines) => Iterable<Edit>;

/** The ways to simplify an input, from those that gain most for a run to those that gain least. */
export const PASSES: readonly Pass[] = [
  countedRemovals,
  lineRemovals,
  tokenRemovals,
  blankings,
  crossRemovals,
  sharedLowerings,
  tokenSimplifications,
];

const INTEGER = /^-?\d{1,100}$/;

function* lineRemovals(tokenLines: TokenLines): Generator<Edit> {
  for (const lines of rangesOf(tokenLines.length)) yield () => without(tokenLines, lines);
}

/** Lines that are as wide as a neighbour, or as a number just above them says, are left to `countedRemovals`. */
function* tokenRemovals(tokenLines: TokenLines): Generator<Edit> {
  for (const [index, line] of tokenLines.entries()) {
    const width = widthOf(line);
    const isBound = [tokenLines[index - 1], tokenLines[index + 1]].some((other) => widthOf(other) === width);
    if (width < 2 || isBound || tokenLines[index - 1]?.includes(String(width))) continue;
    for (const tokens of rangesOf(width)) yield () => tokenLines.with(index, without(line, tokens));
  }
}

/** Sets whole stretches of numbers to 0, or to 1. The first of several lines is likely to hold counts. */
function* blankings(tokenLines: TokenLines): Generator<Edit> {
  const positions = positionsIn(tokenLines).filter(
    ({ line, text }) => INTEGER.test(text) && (line > 0 || tokenLines.length === 1),
  );
  for (const { start, end } of rangesOf(positions.length)) {
    for (const blank of ['0', '1']) {
      yield () => {
        const copy = tokenLines.map((line) => [...line]);
        for (const { line, token, text } of positions.slice(start, end)) {
          if (text !== '0') copy[line]?.splice(token, 1, blank);
        }
        return copy;
      };
    }
  }
}

/** A value that occurs several times may have to change everywhere at once: a vertex, or a pair of duplicates. */
function* sharedLowerings(tokenLines: TokenLines): Generator<Edit> {
  const seen = new Set<string>();
  const shared = new Set<string>();
  for (const text of tokenLines.flat()) (seen.has(text) ? shared : seen).add(text);
  for (const text of shared) {
    for (const simpler of simplerTokens(text)) {
      yield () => tokenLines.map((line) => line.map((token) => (token === text ? simpler() : token)));
    }
  }
}

function* tokenSimplifications(tokenLines: TokenLines): Generator<Edit> {
  for (const position of positionsIn(tokenLines)) {
    for (const simpler of simplerTokens(position.text)) yield () => withToken(tokenLines, position, simpler());
  }
}

function* simplerTokens(text: string): Generator<() => string> {
  if (INTEGER.test(text)) {
    for (const number of nearerZero(BigInt(text))) yield () => String(number);
    // Digits may also be a string, such as a row of a grid.
    if (!/^[01]{2,}$/.test(text)) return;
  }
  if (/^-?\d+\.\d+$/.test(text)) yield () => text.replace(/\..*/, '');
  const characters = [...text];
  if (characters.length < 2) return;
  for (const range of rangesOf(characters.length)) yield () => without(characters, range).join('');
  const [least] = [...new Set(characters)].sort();
  for (const { start, end } of rangesOf(characters.length)) {
    yield () => characters.map((character, index) => (index >= start && index < end ? least : character)).join('');
  }
}

/** 0, 1, and then ever smaller steps down, which makes a binary search. */
function* nearerZero(number: bigint): Generator<bigint> {
  if (number !== 0n) yield 0n;
  if (number < 0n) yield -number;
  if (number > 1n) yield 1n;
  for (let step = number / 2n; step !== 0n; step /= 2n) yield number - step;
}

function positionsIn(tokenLines: TokenLines): (TokenPosition & { readonly text: string })[] {
  return tokenLines.flatMap((tokens, line) => tokens.map((text, token) => ({ line, token, text })));
}
