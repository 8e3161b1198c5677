/** An input as lines of tokens. */
export type TokenLines = readonly Line[];
export type Line = readonly string[];

/** A simpler input, worked out only when its turn comes. */
export type Edit = () => TokenLines;

/** From `start` up to `end`. */
export interface IndexRange {
  readonly start: number;
  readonly end: number;
}

export interface TokenPosition {
  readonly line: number;
  readonly token: number;
}

/** It splits at each single space, so that `textOf` gives back the same layout. */
export function splitTokens(text: string): TokenLines {
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split(' '));
}

export function joinTokens(tokenLines: TokenLines): string {
  return tokenLines.map((line) => `${line.join(' ')}\n`).join('');
}

/** The tokens of a line, without the empty one that a space at its end leaves. */
export function widthOf(line: Line = []): number {
  return line.at(-1) === '' ? line.length - 1 : line.length;
}

/** The halves of a length, then its quarters, and so on down to each single item. */
export function* rangesOf(length: number): Generator<IndexRange> {
  for (let size = Math.ceil(length / 2); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = length; end > 0; end -= size) yield { start: Math.max(0, end - size), end };
  }
}

export function without<Item>(items: readonly Item[], { start, end }: IndexRange, offset = 0): Item[] {
  return items.toSpliced(offset + start, end - start);
}

export function withToken(tokenLines: TokenLines, { line, token }: TokenPosition, text: string): TokenLines {
  return tokenLines.with(line, (tokenLines[line] ?? []).with(token, text));
}
