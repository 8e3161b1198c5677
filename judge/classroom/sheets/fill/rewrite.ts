import { byteOrderOf } from '../../../files/text.ts';
import { breaksOf, type Sheet, type SheetRow } from '../sheet.ts';

export interface CellEdit {
  readonly row: SheetRow;
  readonly column: number;
  /** It must be ASCII, unless the file is in UTF-8 or UTF-16. */
  readonly text: string;
}

/**
 * Puts new text in some cells of a CSV file, and leaves every other byte as it was. Nothing is decoded: in the
 * encodings that we read, no delimiter or line end is ever a part of another character.
 */
export function rewriteCells({ bytes, delimiter }: Sheet, edits: readonly CellEdit[]): Buffer {
  const order = byteOrderOf(bytes);
  const encoding = order ? 'utf16le' : 'latin1';
  const turned = (units: Buffer): Buffer => (order === 'utf-16be' ? Buffer.from(units).swap16() : units);
  const length = order ? bytes.length - (bytes.length % 2) : bytes.length;
  // The text between the breaks is at the even indexes, and the breaks are at the odd ones.
  const pieces = turned(bytes.subarray(0, length)).toString(encoding).split(breaksOf(delimiter));
  const lengthened = new Map<SheetRow, number>();
  for (const { row, column, text } of edits.toSorted((a, b) => a.column - b.column)) {
    const held = Math.min(column, row.cells.length - 1);
    const [first = 0, next = 0] = row.breaksBefore.slice(held, held + 2).map((breaks) => 2 * breaks);
    const old = pieces.slice(first, next - 1).join('');
    const isQuoted = text.includes(delimiter) || /["\s;]/.test(text) || old.startsWith('"');
    const cell = isQuoted ? `"${text.replaceAll('"', '""')}"` : text;
    const padding = held < column ? old + delimiter.repeat(column - (lengthened.get(row) ?? held)) : '';
    if (held < column) lengthened.set(row, column);
    pieces.fill('', first, next - 1);
    pieces[first] = padding + (order ? cell : Buffer.from(cell).toString('latin1'));
  }
  return Buffer.concat([turned(Buffer.from(pieces.join(''), encoding)), bytes.subarray(length)]);
}
