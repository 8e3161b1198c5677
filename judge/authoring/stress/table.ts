/** An input as lines of tokens. */
export type Table = readonly Line[];
export type Line = readonly string[];

/** A simpler input, worked out only when its turn comes. */
export type Edit = () => Table;

/** From `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Place {
  readonly line: number;
  readonly token: number;
}

/** It splits at each single space, so that `textOf` gives back the same layout. */
export function tableOf(text: string): Table {
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split(' '));
}

export function textOf(table: Table): string {
  return table.map((line) => `${line.join(' ')}\n`).join('');
}

/** The tokens of a line, without the empty one that a space at its end leaves. */
export function widthOf(line: Line = []): number {
  return line.at(-1) === '' ? line.length - 1 : line.length;
}

/** The halves of a length, then its quarters, and so on down to each single item. */
export function* spansOf(length: number): Generator<Span> {
  for (let size = Math.ceil(length / 2); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = length; end > 0; end -= size) yield { start: Math.max(0, end - size), end };
  }
}

export function without<Item>(items: readonly Item[], { start, end }: Span, offset = 0): Item[] {
  return items.toSpliced(offset + start, end - start);
}

export function withToken(table: Table, { line, token }: Place, text: string): Table {
  return table.with(line, (table[line] ?? []).with(token, text));
}
