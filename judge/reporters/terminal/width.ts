// Lengths here are in terminal columns, of which a Korean syllable takes two. Only padding takes painted text.
import { stripVTControlCharacters } from 'node:util';
import { plainStart } from '../shared/plain-text.ts';

const ELLIPSIS = '…';
/** ASCII and the signs that we draw with. */
const ONE_COLUMN_EACH = /^[ -~·×–…→✓✗│─■]*$/;
/** A decomposed Korean syllable has three characters in two columns; more than four to a column is only noise. */
const MAX_CHARACTERS_PER_COLUMN = 4;

export function widthOf(text: string): number {
  const unpainted = text.includes('\x1b') ? stripVTControlCharacters(text) : text;
  if (ONE_COLUMN_EACH.test(unpainted)) return unpainted.length;
  // Setting up its tables would be a fifth of a short run.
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

/** For names, which tend to differ at both ends. */
export function shortenMiddle(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const start = startOf(text, Math.floor((width - 1) / 2));
  return start + ELLIPSIS + endOf(text, width - 1 - widthOf(start));
}

/** Breaks a plain line, at spaces where it can. What `maxLines` cannot hold is cut. */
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

/** More UTF-16 units than can fit, so that the rest of a long text need not be read for each line. */
function mostUnitsIn(width: number): number {
  return 2 * (MAX_CHARACTERS_PER_COLUMN * Math.max(0, width) + 1);
}

/** Measures whole candidates, since characters that combine are not as wide as their sum. */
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
