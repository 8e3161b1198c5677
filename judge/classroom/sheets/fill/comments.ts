import { isUtf8 } from 'node:buffer';
import { byteOrderOf } from '../../../files/text.ts';
import type { ClassList } from '../class-list.ts';
import { columnsNamed } from '../headings.ts';
import { cellOf, type SheetRow } from '../sheet.ts';
import type { CellEdit } from './rewrite.ts';

export interface CommentedRow {
  /** The student, as a warning names them. */
  readonly who: string;
  readonly row: SheetRow;
  readonly comment: string;
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Returns the edits that put the comments into Moodle's worksheet. */
export function fillComments(
  { header, sheet }: ClassList,
  commented: readonly CommentedRow[],
  warn: (message: string, row?: SheetRow) => void,
): CellEdit[] {
  if (commented.length === 0) return [];
  const column = findCommentColumn(header.cells);
  if (column === undefined) {
    const fix = 'Turn on "Feedback comments" in the assignment\'s settings, and download the worksheet again.';
    warn(`The worksheet has no column for comments, so they are only in the feedback pages. ${fix}`, header);
    return [];
  }
  const isUnicode = byteOrderOf(sheet.bytes) !== undefined || isUtf8(sheet.bytes);
  return commented.map(({ who, row, comment }) => {
    const text = toHtml(comment, isUnicode);
    const old = cellOf(row, column);
    if (old !== '' && old !== text && old !== comment) warn(`${who} had the comment "${old}", which is replaced.`, row);
    return { row, column, text };
  });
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
