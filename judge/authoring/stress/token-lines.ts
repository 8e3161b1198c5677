/** An input as lines of tokens. */
export type TokenLines = readonly Line[];
export type Line = readonly string[];

/** A function that computes a simpler input, so that the work is done only when the input is tried. */
export type Edit = () => TokenLines;

/** The indices from `start` up to, but not including, `end`. */
export interface IndexRange {
  readonly start: number;
  readonly end: number;
}

export interface TokenIndex {
  readonly line: number;
  readonly token: number;
}

/** Splits the text at each single space, so that `joinTokens` restores the same layout. */
export function splitTokens(text: string): TokenLines {
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split(' '));
}

export function joinTokens(input: TokenLines): string {
  return input.map((line) => `${line.join(' ')}\n`).join('');
}

/** Counts the tokens of a line. The empty token after a final space does not count. */
export function widthOf(line: Line = []): number {
  return line.at(-1) === '' ? line.length - 1 : line.length;
}

/** Yields the halves of a length, then its quarters, and so on down to single items. */
export function* rangesOf(length: number): Generator<IndexRange> {
  for (let size = Math.ceil(length / 2); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = length; end > 0; end -= size) yield { start: Math.max(0, end - size), end };
  }
}

export function without<Item>(items: readonly Item[], { start, end }: IndexRange, offset = 0): Item[] {
  return items.toSpliced(offset + start, end - start);
}

export function withToken(input: TokenLines, { line, token }: TokenIndex, text: string): TokenLines {
  return input.with(line, (input[line] ?? []).with(token, text));
}
