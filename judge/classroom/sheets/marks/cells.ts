import { safeCell } from '../../../reporters/shared/spreadsheet.ts';

export const SPREADSHEET_ERROR = /^#(NAME\?|VALUE!|REF!|ERROR!|N\/A)$/;
/** Excel turns such text into a number, a date or a truth value. It shows at most 11 digits in full. */
const CONVERTED_BY_EXCEL =
  /^(?![1-9]\d{0,10}$)([\p{N}\p{Sc}.,(#]|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*[-./ ]?\d|(true|false)$)/iu;

/** Writes text so that a spreadsheet neither converts it nor runs it. `unguarded` and `readSheet` undo this. */
export function exactCell(text: string): string {
  if (/^'*"[^"]*"$/.test(text)) return `'${safeCell(text)}`;
  // A text in a formula has at most 255 characters.
  if (CONVERTED_BY_EXCEL.test(text) && text.length <= 255 && !/[";\r\n]/.test(text)) return `="${text}"`;
  return safeCell(/^'+\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text);
}

/** A bare number would pass for the decimals of the mark before it, and `#N/A` for a spreadsheet's error. */
export function commentCell(text: string): string {
  return needsGuard(text) ? `'${text}` : exactCell(text);
}

export function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  return /^\d+$/.test(bare) || SPREADSHEET_ERROR.test(bare);
}

export function unguarded(cell: string): string {
  return cell.replace(/^'(?='*(?:\s*[=+\-@＝＋－＠]|"[^"]*"$))|(?<=;)'(?=["\s]*[=+\-@＝＋－＠])/g, '');
}
