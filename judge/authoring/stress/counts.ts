// Guesses what the numbers of an input count, and removes items while lowering their count. The validator refuses
// any input that results from a wrong guess.
import {
  type Edit,
  type IndexRange,
  type Line,
  rangesOf,
  type TokenIndex,
  type TokenLines,
  widthOf,
  without,
  withToken,
} from './token-lines.ts';

interface Count extends TokenIndex {
  readonly value: number;
}

/** Removes some of the counted items. The lines above those items do not move. */
type Cut = (input: TokenLines, items: IndexRange) => TokenLines;

const MAX_HEADER_WIDTH = 5;
const MAX_COUNTS = 200;
/** The most lines that may be between a count and its rows. They may hold another list, for example. */
const MAX_GAP = 2;

export function* countedRemovals(input: TokenLines): Generator<Edit> {
  for (const count of countsIn(input)) {
    const square = squareCut(input, count);
    const cuts = square ? [square] : [];
    const inLine = widthOf(input[count.line]) - count.token - 1 === count.value;
    if (inLine)
      cuts.push((from, items) => from.with(count.line, without(from[count.line] ?? [], items, count.token + 1)));
    cuts.push(...columnCuts(input, count), ...rowCuts(input, count));
    for (const items of rangesOf(cuts.length > 0 ? count.value : 0)) {
      for (const cut of cuts) yield () => lowered(cut(input, items), count, items);
    }
  }
}

/** Removes one row and one column of a square grid. The edges come first, since other cells keep their neighbours. */
export function* crossRemovals(input: TokenLines): Generator<Edit> {
  for (const count of countsIn(input).filter((one) => squareCut(input, one))) {
    const all = [...Array(count.value).keys()];
    for (const indices of [[0, count.value - 1], all]) {
      for (const row of indices) {
        for (const column of indices) {
          const rows = { start: row, end: row + 1 };
          const columns = { start: column, end: column + 1 };
          yield () => lowered(cutSquare(input, count, rows, columns), count, rows);
        }
      }
    }
  }
}

function countsIn(input: TokenLines): Count[] {
  const counts: Count[] = [];
  for (const [line, tokens] of input.entries()) {
    const width = widthOf(tokens);
    const isAmidRows = line > MAX_GAP && widthOf(input[line - 1]) === width && widthOf(input[line + 1]) === width;
    const leadsItsLine = Number(tokens[0]) === width - 1;
    const header = width <= MAX_HEADER_WIDTH && !isAmidRows ? tokens : tokens.slice(0, leadsItsLine ? 1 : 0);
    for (const [token, text] of header.entries()) {
      const value = /^[1-9]\d{0,6}$/.test(text) ? Number(text) : 0;
      if (value > (line === 0 ? 0 : 1)) counts.push({ line, token, value });
    }
    if (counts.length >= MAX_COUNTS) break;
  }
  return counts;
}

function lowered(input: TokenLines, count: Count, { start, end }: IndexRange): TokenLines {
  return withToken(input, count, String(count.value - (end - start)));
}

function squareCut(input: TokenLines, count: Count): Cut | undefined {
  const isSquare = wideLinesAfter(input, count, count.line + 1) >= count.value;
  return isSquare ? (from, items) => cutSquare(from, count, items, items) : undefined;
}

function cutSquare(input: TokenLines, count: Count, rows: IndexRange, columns: IndexRange): TokenLines {
  const first = count.line + 1;
  const grid = { start: first, end: first + count.value };
  return without(cutColumns(input, count, grid, columns), rows, first);
}

/** Cuts for lists, strings and grids. They shorten the first block of lines as wide as the count, or its first line. */
function columnCuts(input: TokenLines, count: Count): Cut[] {
  const start = nextLines(count).find((line) => isAsWide(input[line], count));
  if (start === undefined) return [];
  const lengths = new Set([wideLinesAfter(input, count, start), 1]);
  return [...lengths].map((length) => (from, items) => cutColumns(from, count, { start, end: start + length }, items));
}

function cutColumns(input: TokenLines, count: Count, lines: IndexRange, columns: IndexRange): TokenLines {
  return input.map((line, index) => {
    if (index < lines.start || index >= lines.end) return line;
    return widthOf(line) === count.value ? without(line, columns) : [without([...(line[0] ?? '')], columns).join('')];
  });
}

function wideLinesAfter(input: TokenLines, count: Count, start: number): number {
  let end = start;
  while (isAsWide(input[end], count)) end++;
  return end - start;
}

function isAsWide(line: Line | undefined, { value }: Count): boolean {
  return widthOf(line) === value || (widthOf(line) === 1 && line?.[0]?.length === value);
}

/** Cuts that remove lines: items of one line each, the N − 1 edges of a tree, or test cases of several lines. */
function rowCuts(input: TokenLines, count: Count): Cut[] {
  const { line, value } = count;
  const left = input.length - line - 1;
  if (left < value - 1) return [];
  if (left === value - 1)
    return [
      (from, { start, end }) =>
        without(from, { start: Math.max(0, start - 1), end: Math.max(end - start, end - 1) }, line + 1),
    ];
  const isEven = (start: number): boolean =>
    start + value <= input.length &&
    input.slice(start, start + value).every((row) => widthOf(row) === widthOf(input[start]));
  const starts = new Set([nextLines(count).find(isEven) ?? line + 1, input.length - value]);
  const cuts = [...starts].map<Cut>((start) => (from, items) => without(from, items, start));
  const bounds = left > value ? blockBounds(input, count) : undefined;
  if (!bounds) return cuts;
  return [(from, { start, end }) => without(from, { start: bounds[start] ?? 0, end: bounds[end] ?? 0 }), ...cuts];
}

/** If the rest of the input is `value` blocks, returns the line where each block starts and where the last ends. */
function blockBounds(input: TokenLines, { line, value }: Count): number[] | undefined {
  const heights: ((start: number) => number)[] = [
    ...[0, 1].flatMap((token) => [1, 0, 2].map((more) => (start: number) => Number(input[start]?.[token]) + more)),
    () => (input.length - line - 1) / value,
  ];
  for (const heightAt of heights) {
    const bounds = [line + 1];
    for (let start = line + 1; bounds.length <= value && Number.isInteger(heightAt(start)) && heightAt(start) > 0; ) {
      start += heightAt(start);
      bounds.push(start);
    }
    if (bounds.length > value && bounds.at(-1) === input.length) return bounds;
  }
  return undefined;
}

function nextLines({ line }: Count): number[] {
  return Array.from({ length: MAX_GAP + 1 }, (_, gap) => line + 1 + gap);
}
