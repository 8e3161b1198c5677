import { isUtf8 } from 'node:buffer';
import { keyOf } from '../../../files/hash.ts';
import { byteOrderOf } from '../../../files/text.ts';
import type { Message } from '../../../messages/message.ts';
import { SHEETS } from '../../../messages/sheets.ts';
import { reportedStudents } from '../../out-folder.ts';
import type { ClassList } from '../class-list.ts';
import { columnsNamed } from '../headings.ts';
import { cellOf, type SheetRow } from '../sheet.ts';
import type { OwnFolder } from './history.ts';
import type { CellEdit } from './rewrite.ts';

export interface CommentedRow {
  readonly id: string;
  /** The student, as a warning names them. */
  readonly who: string;
  readonly row: SheetRow;
  readonly comment: string;
}

const KEY_CHARACTERS = 12;
const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/**
 * Returns the edits that put the comments into Moodle's worksheet, and the keys of all that the judge has written so far.
 * A comment that someone typed in Moodle stays.
 */
export function fillComments(
  { header, sheet }: ClassList,
  commented: readonly CommentedRow[],
  folder: OwnFolder | undefined,
  warn: (message: Message, row?: SheetRow) => void,
): { edits: CellEdit[]; keys: string[] } {
  const keys = new Set(folder ? earlierKeys(folder) : []);
  if (commented.length === 0) return { edits: [], keys: [...keys] };
  const column = findCommentColumn(header.cells);
  if (column === undefined) {
    warn(SHEETS.noCommentColumn(), header);
    return { edits: [], keys: [...keys] };
  }
  const isUnicode = byteOrderOf(sheet.bytes) !== undefined || isUtf8(sheet.bytes);
  const edits = commented.flatMap(({ id, who, row, comment }) => {
    const text = toHtml(comment, isUnicode);
    const old = cellOf(row, column);
    keys.add(commentKey(id, text));
    if (old === '' || old === comment || keys.has(commentKey(id, old))) return { row, column, text };
    warn(SHEETS.keptComment({ who, old }), row);
    return [];
  });
  return { edits, keys: [...keys] };
}

/** A record need not list its comments. The report beside it still has those of the last run. */
function earlierKeys({ path, record }: OwnFolder): string[] {
  return (
    record.comments ??
    reportedStudents(path).flatMap(({ id, comment }) => (comment ? commentKey(id, toHtml(comment, true)) : []))
  );
}

/** Moodle may give a comment back with other tags, entities or spaces, so only its letters and digits count. */
function commentKey(id: string, html: string): string {
  const text = html
    .replace(/<[^<>]*>|&[a-z]+;/gi, '')
    .replace(/&#(\d{1,6});/g, (_, code) => String.fromCodePoint(Number(code)));
  return keyOf([id, text.replace(/[^\p{L}\p{N}]/gu, '')]).slice(0, KEY_CHARACTERS);
}

/** In any language, the comments are the last column, after "Last modified (submission)" and "Last modified (grade)". */
function findCommentColumn(headings: readonly string[]): number | undefined {
  const [named] = columnsNamed('Feedback comments', headings);
  const last = headings.findLastIndex(Boolean);
  const openings = headings.map((heading) => /^(.+)\(.+\)$/.exec(heading.normalize('NFKC'))?.[1]);
  const before = openings[last - 1];
  const followsDates = before !== undefined && openings.indexOf(before) < last - 1 && openings[last] === undefined;
  return named ?? (followsDates ? last : undefined);
}

/** Moodle shows a comment as HTML. Numbered entities also carry the characters that the file's encoding may lack. */
function toHtml(comment: string, isUnicode: boolean): string {
  const numbered = (text: string): string => [...text].map((character) => `&#${character.codePointAt(0)};`).join('');
  const html = comment
    .trim()
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character)
    .replace(/\r\n?|\n/g, '<br>')
    .replace(/[^ -~]/gu, (character) => (isUnicode && !/\p{Cc}/u.test(character) ? character : numbered(character)));
  // A spreadsheet would run what starts with one of these signs, at the start of a cell or after a semicolon.
  return html.replace(/(?<=^|;)["\s]*[=+\-@＝＋－＠]["\s=+\-@＝＋－＠]*/g, numbered);
}
