import { countedRemovals, crossRemovals } from './counts.ts';
import { type Edit, type Place, spansOf, type Table, widthOf, without, withToken } from './table.ts';

export type Pass = (table: Table) => Iterable<Edit>;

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

function* lineRemovals(table: Table): Generator<Edit> {
  for (const lines of spansOf(table.length)) yield () => without(table, lines);
}

/** Lines that are as wide as a neighbour, or as a number just above them says, are left to `countedRemovals`. */
function* tokenRemovals(table: Table): Generator<Edit> {
  for (const [index, line] of table.entries()) {
    const width = widthOf(line);
    const isBound = [table[index - 1], table[index + 1]].some((other) => widthOf(other) === width);
    if (width < 2 || isBound || table[index - 1]?.includes(String(width))) continue;
    for (const tokens of spansOf(width)) yield () => table.with(index, without(line, tokens));
  }
}

/** Sets whole stretches of numbers to 0, or to 1. The first of several lines is likely to hold counts. */
function* blankings(table: Table): Generator<Edit> {
  const places = placesIn(table).filter(({ line, text }) => INTEGER.test(text) && (line > 0 || table.length === 1));
  for (const { start, end } of spansOf(places.length)) {
    for (const blank of ['0', '1']) {
      yield () => {
        const copy = table.map((line) => [...line]);
        for (const { line, token, text } of places.slice(start, end)) {
          if (text !== '0') copy[line]?.splice(token, 1, blank);
        }
        return copy;
      };
    }
  }
}

/** A value that occurs several times may have to change everywhere at once: a vertex, or a pair of duplicates. */
function* sharedLowerings(table: Table): Generator<Edit> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const text of table.flat()) (seen.has(text) ? shared : seen).add(text);
  for (const text of shared) {
    for (const simpler of simplerTokens(text)) {
      yield () => table.map((line) => line.map((token) => (token === text ? simpler() : token)));
    }
  }
}

function* tokenSimplifications(table: Table): Generator<Edit> {
  for (const place of placesIn(table)) {
    for (const simpler of simplerTokens(place.text)) yield () => withToken(table, place, simpler());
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
  for (const span of spansOf(characters.length)) yield () => without(characters, span).join('');
  const [least] = [...new Set(characters)].sort();
  for (const { start, end } of spansOf(characters.length)) {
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

function placesIn(table: Table): (Place & { readonly text: string })[] {
  return table.flatMap((tokens, line) => tokens.map((text, token) => ({ line, token, text })));
}
