import { isAscii } from 'node:buffer';
import { decodeText, encodeLike } from '../../files/text.ts';
import { MessageError } from '../../messages/error.ts';
import { SAVING } from '../../messages/saving.ts';
import type { ClassMember } from '../members.ts';
import type { Marking } from '../policy/manual-marks.ts';
import { type CellEdit, rewriteCells } from '../sheets/gradebook/rewrite.ts';
import { columnsNamed } from '../sheets/headings.ts';
import { commentCell, exactCell } from '../sheets/marks/cells.ts';
import { type ManualMarks, parseMarks } from '../sheets/marks/marks-sheet.ts';
import { COMMENT_HEADINGS, NOTES_HEADINGS } from '../sheets/marks/marks-table.ts';
import { noteLines } from '../sheets/marks/notes.ts';
import { parseMark } from '../sheets/numbers.ts';
import { isWorkbook, parseSheet, readSheet, type Sheet } from '../sheets/sheet.ts';
import { saveFile } from './save-file.ts';

export type Column = 'comment' | 'notes' | { readonly mark: string };

export interface CellChange {
  readonly student: string;
  readonly column: Column;
  /** The cell's text as the writer last saw it. */
  readonly seen: string;
  readonly value: string;
}

export function textOfCell(given: ManualMarks | undefined, column: Column): string {
  if (column === 'comment') return given?.comment ?? '';
  return column === 'notes' ? (given?.notesCell ?? '') : String(given?.marks[column.mark] ?? '');
}

/** Changes one cell, unless someone else has changed it. The new sheet is read back before it is saved. */
export function changeCell(
  marking: Marking,
  members: readonly ClassMember[],
  { student, column, seen, value }: CellChange,
): { saved: boolean; given: ReadonlyMap<string, ManualMarks> } {
  const { file } = marking;
  const sheet = readSheet(file.path, file.shownAs);
  if (isWorkbook(sheet.bytes)) {
    throw new MessageError(SAVING.workbook({ file: file.shownAs }));
  }
  const before = parseMarks(sheet, marking, members);
  const wanted = tidied(value, column, marking);
  const current = textOfCell(before.given.get(student), column);
  if (current === wanted) return { saved: true, given: before.given };
  if (current !== tidied(seen, column)) return { saved: false, given: before.given };

  const { table, lines } = before;
  const old = decodeText(sheet.bytes);
  const grown = inUtf8(lines.has(student) ? old : withNewRow(old, sheet.delimiter), sheet);
  const header = grown.rows.find(({ line }) => line === table.header.line) ?? table.header;
  const row = grown.rows.find(({ line }) => line === lines.get(student)) ?? grown.rows.at(-1) ?? header;
  const edits: CellEdit[] = lines.has(student) ? [] : [{ row, column: table.idColumn, text: exactCell(student) }];
  let index =
    typeof column === 'string'
      ? table[`${column}Column`]
      : table.markColumns.find(({ name }) => name === column.mark)?.column;
  if (index === undefined) {
    index = Math.max(header.cells.length, ...table.body.map(({ cells }) => cells.length));
    const headings = column === 'notes' ? NOTES_HEADINGS : COMMENT_HEADINGS;
    edits.push({
      row: header,
      column: index,
      text: headings.find((one) => !columnsNamed(one, header.cells).length) ?? '',
    });
  }
  // Where Excel separates cells with semicolons, it reads 7.5 as a date.
  const mark = sheet.delimiter === ';' ? wanted.replace('.', ',') : wanted;
  edits.push({ row, column: index, text: typeof column === 'string' ? commentCell(wanted) : mark });
  const text = rewriteCells(grown, edits, { rows: new Set(), columns: new Set() }).toString();
  // Excel reads a file without a BOM in the machine's own code page.
  const needsBom = isAscii(sheet.bytes) && !sheet.bytes.includes(0) && !isAscii(Buffer.from(text));
  const bytes = needsBom ? Buffer.from(`\ufeff${text}`) : encodeLike(sheet.bytes, text);
  const { given } = parseMarks(parseSheet(bytes, file.shownAs), marking, members);
  if (textOfCell(given.get(student), column) !== wanted) {
    throw new MessageError(SAVING.notKept({ file: file.shownAs }));
  }
  saveFile(file, sheet.bytes, bytes);
  return { saved: true, given };
}

/** Gives typed text as the sheet gives it back. A mark is checked if `marking` is given. */
function tidied(typed: string, column: Column, marking?: Marking): string {
  const text = Buffer.from(typed)
    .toString()
    .replace(/[\0\u200b\u200e\u200f\ufeff]/g, '')
    .replace(/\r\n?/g, '\n')
    .trim();
  if (column === 'notes') return noteLines(text).join('\n');
  if (column === 'comment' || !marking) return text;
  const maximum = marking.manual[column.mark];
  if (typeof maximum !== 'number') throw new MessageError(SAVING.noMark({ mark: column.mark }));
  const mark = text === '' ? '' : parseMark(text, maximum);
  if (mark !== '' && typeof mark === 'string')
    throw new MessageError(SAVING.badMark({ text, mark: column.mark, maximum }));
  return String(mark);
}

function withNewRow(text: string, delimiter: string): string {
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\r\n';
  return `${text}${/[\r\n]$/.test(text) ? '' : lineEnd}${delimiter}${lineEnd}`;
}

function inUtf8(text: string, { shownAs }: Sheet): Sheet {
  return parseSheet(Buffer.from(text), shownAs);
}
