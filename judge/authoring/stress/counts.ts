// Guesses what the numbers of an input count, and removes items while lowering their count. The validator refuses
// whatever comes of a wrong guess.
import {
  type Edit,
  type IndexRange,
  type Line,
  rangesOf,
  type TokenLines,
  type TokenPosition,
  widthOf,
  without,
  withToken,
} from './token-lines.ts';

interface Count extends TokenPosition {
  readonly value: number;
}

/** Removes some of the counted items. Lines above them keep their place. */
type Cut = (tokenLines: TokenLines, items: IndexRange) => TokenLines;

const MAX_HEADER_WIDTH = 5;
const MAX_COUNTS = 200;
/** Lines that may lie between a count and its rows, such as another list. */
const MAX_GAP = 2;

export function* countedRemovals(tokenLines: TokenLines): Generator<Edit> {
  for (const count of countsIn(tokenLines)) {
    const square = squareCut(tokenLines, count);
    const cuts = square ? [square] : [];
    const inLine = widthOf(tokenLines[count.line]) - count.token - 1 === count.value;
    if (inLine)
      cuts.push((from, items) => from.with(count.line, without(from[count.line] ?? [], items, count.token + 1)));
    cuts.push(...columnCuts(tokenLines, count), ...rowCuts(tokenLines, count));
    for (const items of rangesOf(cuts.length > 0 ? count.value : 0)) {
      for (const cut of cuts) yield () => lowered(cut(tokenLines, items), count, items);
    }
  }
}

/** Any row of a square grid with any column. Those at the rim come first: they leave the other cells as they lie. */
export function* crossRemovals(tokenLines: TokenLines): Generator<Edit> {
  for (const count of countsIn(tokenLines).filter((one) => squareCut(tokenLines, one))) {
    const all = [...Array(count.value).keys()];
    for (const indices of [[0, count.value - 1], all]) {
      for (const row of indices) {
        for (const column of indices) {
          const rows = { start: row, end: row + 1 };
          const columns = { start: column, end: column + 1 };
          yield () => lowered(cutSquare(tokenLines, count, rows, columns), count, rows);
        }
      }
    }
  }
}

function countsIn(tokenLines: TokenLines): Count[] {
  const counts: Count[] = [];
  for (const [line, tokens] of tokenLines.entries()) {
    const width = widthOf(tokens);
    const isAmidRows =
      line > MAX_GAP && widthOf(tokenLines[line - 1]) === width && widthOf(tokenLines[line + 1]) === width;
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

function lowered(tokenLines: TokenLines, count: Count, { start, end }: IndexRange): TokenLines {
  return withToken(tokenLines, count, String(count.value - (end - start)));
}

function squareCut(tokenLines: TokenLines, count: Count): Cut | undefined {
  const isSquare = wideLinesAfter(tokenLines, count, count.line + 1) >= count.value;
  return isSquare ? (from, items) => cutSquare(from, count, items, items) : undefined;
}

function cutSquare(tokenLines: TokenLines, count: Count, rows: IndexRange, columns: IndexRange): TokenLines {
  const first = count.line + 1;
  const grid = { start: first, end: first + count.value };
  return without(cutColumns(tokenLines, count, grid, columns), rows, first);
}

/** Lists, strings, and the rows of a grid: the first run of lines that are as wide as the count, or its first line. */
function columnCuts(tokenLines: TokenLines, count: Count): Cut[] {
  const start = nextLines(count).find((line) => isAsWide(tokenLines[line], count));
  if (start === undefined) return [];
  const lengths = new Set([wideLinesAfter(tokenLines, count, start), 1]);
  return [...lengths].map((length) => (from, items) => cutColumns(from, count, { start, end: start + length }, items));
}

function cutColumns(tokenLines: TokenLines, count: Count, lines: IndexRange, columns: IndexRange): TokenLines {
  return tokenLines.map((line, index) => {
    if (index < lines.start || index >= lines.end) return line;
    return widthOf(line) === count.value ? without(line, columns) : [without([...(line[0] ?? '')], columns).join('')];
  });
}

function wideLinesAfter(tokenLines: TokenLines, count: Count, start: number): number {
  let end = start;
  while (isAsWide(tokenLines[end], count)) end++;
  return end - start;
}

function isAsWide(line: Line | undefined, { value }: Count): boolean {
  return widthOf(line) === value || (widthOf(line) === 1 && line?.[0]?.length === value);
}

/** Items of a line each, the N − 1 edges of a tree, and test cases of several lines. */
function rowCuts(tokenLines: TokenLines, count: Count): Cut[] {
  const { line, value } = count;
  const left = tokenLines.length - line - 1;
  if (left < value - 1) return [];
  if (left === value - 1)
    return [
      (from, { start, end }) =>
        without(from, { start: Math.max(0, start - 1), end: Math.max(end - start, end - 1) }, line + 1),
    ];
  const isEven = (start: number): boolean =>
    start + value <= tokenLines.length &&
    tokenLines.slice(start, start + value).every((row) => widthOf(row) === widthOf(tokenLines[start]));
  const starts = new Set([nextLines(count).find(isEven) ?? line + 1, tokenLines.length - value]);
  const cuts = [...starts].map(
    (start): Cut =>
      (from, items) =>
        without(from, items, start),
  );
  const bounds = left > value ? blockBounds(tokenLines, count) : undefined;
  if (!bounds) return cuts;
  return [(from, { start, end }) => without(from, { start: bounds[start] ?? 0, end: bounds[end] ?? 0 }), ...cuts];
}

/** Where each block starts, and the last ends, if the rest of the input is as many blocks as counted. */
function blockBounds(tokenLines: TokenLines, { line, value }: Count): number[] | undefined {
  const heights: ((start: number) => number)[] = [
    ...[0, 1].flatMap((token) => [1, 0, 2].map((more) => (start: number) => Number(tokenLines[start]?.[token]) + more)),
    () => (tokenLines.length - line - 1) / value,
  ];
  for (const heightAt of heights) {
    const bounds = [line + 1];
    for (let start = line + 1; bounds.length <= value && Number.isInteger(heightAt(start)) && heightAt(start) > 0; ) {
      start += heightAt(start);
      bounds.push(start);
    }
    if (bounds.length > value && bounds.at(-1) === tokenLines.length) return bounds;
  }
  return undefined;
}

function nextLines({ line }: Count): number[] {
  return Array.from({ length: MAX_GAP + 1 }, (_, gap) => line + 1 + gap);
}
