import { countedRemovals, crossRemovals } from './counts.ts';
import { type Edit, rangesOf, type TokenIndex, type TokenLines, widthOf, without, withToken } from './token-lines.ts';

export type Pass = (input: TokenLines) => Iterable<Edit>;

/** The ways to simplify an input. Those that remove the most in one run come first. */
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

function* lineRemovals(input: TokenLines): Generator<Edit> {
  for (const lines of rangesOf(input.length)) yield () => without(input, lines);
}

/** Removes tokens. `countedRemovals` handles lines as wide as a neighbour, or whose width is given just above. */
function* tokenRemovals(input: TokenLines): Generator<Edit> {
  for (const [index, line] of input.entries()) {
    const width = widthOf(line);
    const isBound = [input[index - 1], input[index + 1]].some((other) => widthOf(other) === width);
    if (width < 2 || isBound || input[index - 1]?.includes(String(width))) continue;
    for (const tokens of rangesOf(width)) yield () => input.with(index, without(line, tokens));
  }
}

/** Sets ranges of numbers to 0 or 1. It skips the first of several lines, which probably holds counts. */
function* blankings(input: TokenLines): Generator<Edit> {
  const positions = positionsIn(input).filter(
    ({ line, text }) => INTEGER.test(text) && (line > 0 || input.length === 1),
  );
  for (const { start, end } of rangesOf(positions.length)) {
    for (const blank of ['0', '1']) {
      yield () => {
        const copy = input.map((line) => [...line]);
        for (const { line, token, text } of positions.slice(start, end)) {
          if (text !== '0') copy[line]?.splice(token, 1, blank);
        }
        return copy;
      };
    }
  }
}

/** A value that occurs several times may have to change everywhere at once: a vertex, or a pair of duplicates. */
function* sharedLowerings(input: TokenLines): Generator<Edit> {
  const seen = new Set<string>();
  const shared = new Set<string>();
  for (const text of input.flat()) (seen.has(text) ? shared : seen).add(text);
  for (const text of shared) {
    for (const simpler of simplerTokens(text)) {
      yield () => input.map((line) => line.map((token) => (token === text ? simpler() : token)));
    }
  }
}

function* tokenSimplifications(input: TokenLines): Generator<Edit> {
  for (const position of positionsIn(input)) {
    for (const simpler of simplerTokens(position.text)) yield () => withToken(input, position, simpler());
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

/** Yields 0, 1, and then numbers that get closer and closer to `number`, which makes a binary search. */
function* nearerZero(number: bigint): Generator<bigint> {
  if (number !== 0n) yield 0n;
  if (number < 0n) yield -number;
  if (number > 1n) yield 1n;
  for (let step = number / 2n; step !== 0n; step /= 2n) yield number - step;
}

function positionsIn(input: TokenLines): (TokenIndex & { readonly text: string })[] {
  return input.flatMap((tokens, line) => tokens.map((text, token) => ({ line, token, text })));
}
