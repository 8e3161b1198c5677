import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | null;

const FORMULA_START = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** In some locales Excel splits at semicolons, so a semicolon inside a cell can start another cell. */
const FORMULA_AFTER_SEMICOLON = /;(?=["\s]*[=+\-@＝＋－＠])/g;

/** Escapes text so that no spreadsheet reads it as a formula. */
export function safeCell(text: string): string {
  return `${FORMULA_START.test(text) ? "'" : ''}${text.replace(FORMULA_AFTER_SEMICOLON, ";'")}`;
}

/** Excel needs the BOM to read UTF-8. Cells are written as given, so pass the judge's own cells through `safeCell`. */
export function excelCsv(rows: readonly (readonly Cell[])[], delimiter = ','): string {
  return stringify([...rows], { bom: true, delimiter, record_delimiter: 'windows', quoted_match: /[\r\n;]/ });
}
