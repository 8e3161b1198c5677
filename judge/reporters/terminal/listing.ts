import { dim, type TerminalStyle } from './style.ts';
import { padEnd, padStart, widest } from './width.ts';

/** A line of quoted text, or a remark on one. */
export interface ListingRow {
  readonly label?: string;
  readonly line?: number;
  /** The text is already escaped and coloured, and is no wider than `textWidthOf` allows. */
  readonly text: string;
}

const LABEL_WIDTH = 'expected'.length;
const RULE = ' │ ';

/** Quoted text follows a vertical line, so that nobody mistakes it for the judge's own words. */
export function listingLines(rows: readonly ListingRow[], style: TerminalStyle): string[] {
  const numberWidth = widest(rows.map(({ line }) => (line === undefined ? '' : ` ${line}`)));
  return rows.map(({ label = '', line, text }) => {
    const margin = padEnd(label, LABEL_WIDTH) + padStart(String(line ?? ''), numberWidth) + RULE;
    return text === '' ? dim(margin.trimEnd(), style) : dim(margin, style) + text;
  });
}

export function textWidthOf(style: TerminalStyle, highestLine: number): number {
  return style.columns - LABEL_WIDTH - ` ${highestLine}`.length - RULE.length;
}

/** Gives the first row the label. */
export function labelled(label: string, rows: readonly ListingRow[]): ListingRow[] {
  return rows.map((row, index) => (index === 0 ? { ...row, label } : row));
}
