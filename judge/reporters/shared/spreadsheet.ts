import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | null;

const FORMULA_START = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Where Excel splits at semicolons, one inside a cell starts another cell. */
const FORMULA_AFTER_SEMICOLON = /;(?=["\s]*[=+\-@＝＋－＠])/g;

/** Text that no spreadsheet takes for a formula. */
export function safeCell(text: string): string {
  return `${FORMULA_START.test(text) ? "'" : ''}${text.replace(FORMULA_AFTER_SEMICOLON, ";'")}`;
}

/** With a BOM, without which Excel misreads UTF-8. Cells are written as given: pass ours through `safeCell`. */
export function excelCsv(rows: readonly (readonly Cell[])[], delimiter = ','): string {
  return stringify([...rows], { bom: true, delimiter, record_delimiter: 'windows', quoted_match: /[\r\n;]/ });
}
