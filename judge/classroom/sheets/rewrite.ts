import { byteOrderOf } from '../../files/text.ts';
import { breaksOf, type Row, type Sheet } from './sheet.ts';

/**
 * The sheet's file with new ASCII values in one column, and every other byte as it was. Nothing is decoded: in the
 * encodings that we read, no delimiter or line end is ever a part of another character.
 */
export function rewriteColumn({ bytes, delimiter }: Sheet, column: number, values: ReadonlyMap<Row, string>): Buffer {
  const order = byteOrderOf(bytes);
  const encoding = order ? 'utf16le' : 'latin1';
  const turned = (units: Buffer): Buffer => (order === 'utf-16be' ? Buffer.from(units).swap16() : units);
  const length = order ? bytes.length - (bytes.length % 2) : bytes.length;
  // What lies between the breaks is at the even indexes, and the breaks are at the odd ones.
  const pieces = turned(bytes.subarray(0, length)).toString(encoding).split(breaksOf(delimiter));
  for (const [{ cells, breaksBefore }, value] of values) {
    const held = Math.min(column, cells.length - 1);
    const [first = 0, next = 0] = breaksBefore.slice(held, held + 2).map((breaks) => 2 * breaks);
    const old = pieces.slice(first, next - 1).join('');
    const isQuoted = value.includes(delimiter) || old.startsWith('"');
    const padding = held < column ? old + delimiter.repeat(column - held) : '';
    pieces.fill('', first, next - 1);
    pieces[first] = padding + (isQuoted ? `"${value}"` : value);
  }
  return Buffer.concat([turned(Buffer.from(pieces.join(''), encoding)), bytes.subarray(length)]);
}
