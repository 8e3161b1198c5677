import { isUtf8 } from 'node:buffer';
import { byteOrderOf, codePageOf } from '../../../files/text.ts';
import { groupBy } from '../../../model/group-by.ts';
import { breaksOf, type Sheet, type SheetRow } from '../sheet.ts';

export interface CellEdit {
  readonly row: SheetRow;
  readonly column: number;
  /** It must be ASCII, unless the file is in UTF-8 or UTF-16. */
  readonly text: string;
}

/** The parts of a file that are left out of its copy. */
export interface Omissions {
  readonly rows: ReadonlySet<SheetRow>;
  readonly columns: ReadonlySet<number>;
}

/** In these code pages, a character's second byte may be that of `|`. */
const TWO_BYTES: Readonly<Record<string, RegExp>> = {
  cp932: /[\x81-\x9f\xe0-\xfc]./gs,
  gb18030: /[\x81-\xfe]./gs,
  big5: /[\x81-\xfe]./gs,
};

/**
 * Puts new text in some cells of a CSV file, and leaves every other byte that it keeps as it was. Nothing is decoded.
 */
export function rewriteCells(
  { bytes, delimiter, rows }: Sheet,
  edits: readonly CellEdit[],
  omitted: Omissions,
): Buffer {
  const order = byteOrderOf(bytes);
  const encoding = order ? 'utf16le' : 'latin1';
  const turned = (units: Buffer): Buffer => (order === 'utf-16be' ? Buffer.from(units).swap16() : units);
  const length = order ? bytes.length - (bytes.length % 2) : bytes.length;
  const units = turned(bytes.subarray(0, length)).toString(encoding);
  const twoBytes = delimiter === '|' && !order && !isUtf8(bytes) && TWO_BYTES[codePageOf(bytes)];
  // U+017C is no delimiter, and Latin-1 writes it as the byte of `|` again.
  const masked = twoBytes ? units.replace(twoBytes, (pair) => pair.replace('|', '\u017c')) : units;
  // The text between the breaks is at the even indexes, and the breaks are at the odd ones.
  const pieces = masked.split(breaksOf(delimiter));
  const editsOf = groupBy(edits, ({ row }) => row);
  const lines = rows.map((row) => {
    const starts = row.breaksBefore.map((breaks) => 2 * breaks);
    const cells = row.cells.map((_, column) => pieces.slice(starts[column], (starts[column + 1] ?? 0) - 1).join(''));
    for (const { column, text } of editsOf.get(row) ?? []) {
      const isQuoted = text.includes(delimiter) || /["\s;]/.test(text) || cells[column]?.startsWith('"');
      const cell = isQuoted ? `"${text.replaceAll('"', '""')}"` : text;
      cells[column] = order ? cell : Buffer.from(cell).toString('latin1');
    }
    const kept = Array.from(cells).filter((_, column) => !omitted.columns.has(column));
    return omitted.rows.has(row) ? '' : kept.join(delimiter) + (pieces[(starts.at(-1) ?? 0) - 1] ?? '');
  });
  const rest = pieces.slice(2 * (rows.at(-1)?.breaksBefore.at(-1) ?? 0));
  return Buffer.concat([turned(Buffer.from([...lines, ...rest].join(''), encoding)), bytes.subarray(length)]);
}
