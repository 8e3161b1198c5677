// Guesses what the numbers of an input count, and removes items while lowering their count. The validator refuses
// whatever comes of a wrong guess.
import {
  type Edit,
  type Line,
  type Place,
  type Span,
  spansOf,
  type Table,
  widthOf,
  without,
  withToken,
} from './table.ts';

interface Count extends Place {
  readonly value: number;
}

/** Removes some of the counted items. Lines above them keep their place. */
type Cut = (table: Table, items: Span) => Table;

const MAX_HEADER_WIDTH = 5;
const MAX_COUNTS = 200;
/** Lines that may lie between a count and its rows, such as another list. */
const MAX_GAP = 2;

export function* countedRemovals(table: Table): Generator<Edit> {
  for (const count of countsIn(table)) {
    const square = squareCut(table, count);
    const cuts = square ? [square] : [];
    const inLine = widthOf(table[count.line]) - count.token - 1 === count.value;
    if (inLine)
      cuts.push((from, items) => from.with(count.line, without(from[count.line] ?? [], items, count.token + 1)));
    cuts.push(...columnCuts(table, count), ...rowCuts(table, count));
    for (const items of spansOf(cuts.length > 0 ? count.value : 0)) {
      for (const cut of cuts) yield () => lowered(cut(table, items), count, items);
    }
  }
}

/** Any row of a square grid with any column. Those at the rim come first: they leave the other cells as they lie. */
export function* crossRemovals(table: Table): Generator<Edit> {
  for (const count of countsIn(table).filter((one) => squareCut(table, one))) {
    const all = [...Array(count.value).keys()];
    for (const indices of [[0, count.value - 1], all]) {
      for (const row of indices) {
        for (const column of indices) {
          const [rows, columns] = [
            { start: row, end: row + 1 },
            { start: column, end: column + 1 },
          ];
          yield () => lowered(cutSquare(table, count, rows, columns), count, rows);
        }
      }
    }
  }
}

function countsIn(table: Table): Count[] {
  const counts: Count[] = [];
  for (const [line, tokens] of table.entries()) {
    const width = widthOf(tokens);
    const isAmidRows = line > MAX_GAP && widthOf(table[line - 1]) === width && widthOf(table[line + 1]) === width;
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

function lowered(table: Table, count: Count, { start, end }: Span): Table {
  return withToken(table, count, String(count.value - (end - start)));
}

function squareCut(table: Table, count: Count): Cut | undefined {
  const isSquare = wideLinesAfter(table, count, count.line + 1) >= count.value;
  return isSquare ? (from, items) => cutSquare(from, count, items, items) : undefined;
}

function cutSquare(table: Table, count: Count, rows: Span, columns: Span): Table {
  const first = count.line + 1;
  const grid = { start: first, end: first + count.value };
  return without(cutColumns(table, count, grid, columns), rows, first);
}

/** Lists, strings, and the rows of a grid: the first run of lines that are as wide as the count, or its first line. */
function columnCuts(table: Table, count: Count): Cut[] {
  const start = nextLines(count).find((line) => isAsWide(table[line], count));
  if (start === undefined) return [];
  const lengths = new Set([wideLinesAfter(table, count, start), 1]);
  return [...lengths].map((length) => (from, items) => cutColumns(from, count, { start, end: start + length }, items));
}

function cutColumns(table: Table, count: Count, lines: Span, columns: Span): Table {
  return table.map((line, index) => {
    if (index < lines.start || index >= lines.end) return line;
    return widthOf(line) === count.value ? without(line, columns) : [without([...(line[0] ?? '')], columns).join('')];
  });
}

function wideLinesAfter(table: Table, count: Count, start: number): number {
  let end = start;
  while (isAsWide(table[end], count)) end++;
  return end - start;
}

function isAsWide(line: Line | undefined, { value }: Count): boolean {
  return widthOf(line) === value || (widthOf(line) === 1 && line?.[0]?.length === value);
}

/** Items of a line each, the N − 1 edges of a tree, and test cases of several lines. */
function rowCuts(table: Table, count: Count): Cut[] {
  const { line, value } = count;
  const left = table.length - line - 1;
  if (left < value - 1) return [];
  if (left === value - 1)
    return [
      (from, { start, end }) =>
        without(from, { start: Math.max(0, start - 1), end: Math.max(end - start, end - 1) }, line + 1),
    ];
  const isEven = (start: number): boolean =>
    start + value <= table.length &&
    table.slice(start, start + value).every((row) => widthOf(row) === widthOf(table[start]));
  const starts = new Set([nextLines(count).find(isEven) ?? line + 1, table.length - value]);
  const cuts = [...starts].map(
    (start): Cut =>
      (from, items) =>
        without(from, items, start),
  );
  const bounds = left > value ? blockBounds(table, count) : undefined;
  if (!bounds) return cuts;
  return [(from, { start, end }) => without(from, { start: bounds[start] ?? 0, end: bounds[end] ?? 0 }), ...cuts];
}

/** Where each block starts, and the last ends, if the rest of the input is as many blocks as counted. */
function blockBounds(table: Table, { line, value }: Count): number[] | undefined {
  const heights: ((start: number) => number)[] = [
    ...[0, 1].flatMap((token) => [1, 0, 2].map((more) => (start: number) => Number(table[start]?.[token]) + more)),
    () => (table.length - line - 1) / value,
  ];
  for (const heightAt of heights) {
    const bounds = [line + 1];
    for (let start = line + 1; bounds.length <= value && Number.isInteger(heightAt(start)) && heightAt(start) > 0; ) {
      start += heightAt(start);
      bounds.push(start);
    }
    if (bounds.length > value && bounds.at(-1) === table.length) return bounds;
  }
  return undefined;
}

function nextLines({ line }: Count): number[] {
  return Array.from({ length: MAX_GAP + 1 }, (_, gap) => line + 1 + gap);
}
