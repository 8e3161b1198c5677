// Widths are in terminal columns; a Korean syllable takes two. Only measuring and padding accept coloured text.
import { stripVTControlCharacters } from 'node:util';
import { plainStart } from '../shared/plain-text.ts';

const ELLIPSIS = '…';
/** ASCII, Latin letters, the spaces in BaekjoonHub's names and the judge's own symbols are each one column wide. */
const ONE_COLUMN_EACH = /^[ -~À-ž\u2000-\u200a·–…→✓✗│─■]*$/;
/** Korean syllables, Chinese characters and full-width signs. */
const TWO_COLUMNS = /[가-힣一-鿿！-～]/g;
/** A decomposed Korean syllable has three characters in two columns. Real text never has more than four in a column. */
const MAX_CHARACTERS_PER_COLUMN = 4;

export function widthOf(text: string): number {
  const unpainted = text.includes('\x1b') ? stripVTControlCharacters(text) : text;
  const columns = unpainted.replace(TWO_COLUMNS, '  ');
  if (ONE_COLUMN_EACH.test(columns)) return columns.length;
  // string-width is loaded only when needed, because loading it takes a fifth of the time of a short run.
  const { default: stringWidth }: typeof import('string-width') = require('string-width');
  return stringWidth(text);
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}

export function padEnd(text: string, width: number): string {
  return text + spaces(width - widthOf(text));
}

export function padStart(text: string, width: number): string {
  return spaces(width - widthOf(text)) + text;
}

export function spaces(count: number): string {
  return ' '.repeat(Math.max(0, count));
}

export function shortenEnd(text: string, width: number): string {
  return startOf(text, width) === text ? text : startOf(text, width - 1) + ELLIPSIS;
}

export function shortenStart(text: string, width: number): string {
  return endOf(text, width) === text ? text : ELLIPSIS + endOf(text, width - 1);
}

/** Cuts out the middle, because names often differ at their start or their end. */
export function shortenMiddle(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const start = startOf(text, Math.floor((width - 1) / 2));
  return start + ELLIPSIS + endOf(text, width - 1 - widthOf(start));
}

/** Wraps a line of plain text, at spaces where it can. Text that does not fit in `maxLines` is cut. */
export function wrap(text: string, width: number, maxLines = Number.POSITIVE_INFINITY): string[] {
  const lines: string[] = [];
  let rest = text;
  while (lines.length < maxLines - 1) {
    const start = startOf(rest, width);
    if (start === rest || start === '') break;
    const space = rest.lastIndexOf(' ', start.length);
    const line = space > start.length / 2 ? rest.slice(0, space) : start;
    lines.push(line.trimEnd());
    // The break may have brought a CI command to the start of a line.
    rest = plainStart(rest.slice(line.length).trimStart());
  }
  return [...lines, shortenEnd(rest, width)];
}

function startOf(text: string, width: number): string {
  return longestFitting(text.slice(0, mostUnitsIn(width)), width, (characters, count) => characters.slice(0, count));
}

function endOf(text: string, width: number): string {
  return longestFitting(text.slice(-mostUnitsIn(width)), width, (characters, count) =>
    characters.slice(characters.length - count),
  );
}

/** An upper bound on the UTF-16 units that fit in a width, so that wrapping need not read all of a long text. */
function mostUnitsIn(width: number): number {
  return 2 * (MAX_CHARACTERS_PER_COLUMN * Math.max(0, width) + 1);
}

/** Measures each candidate whole, because combining characters are narrower together than apart. */
function longestFitting(text: string, width: number, take: (characters: string[], count: number) => string[]): string {
  if (text.length <= width && widthOf(text) <= width) return text;
  const characters = [...text];
  let fits = 0;
  let tooMany = Math.min(characters.length, MAX_CHARACTERS_PER_COLUMN * width) + 1;
  while (tooMany - fits > 1) {
    const count = Math.floor((fits + tooMany) / 2);
    if (widthOf(take(characters, count).join('')) <= width) fits = count;
    else tooMany = count;
  }
  return take(characters, fits).join('');
}
