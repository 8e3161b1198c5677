import { existsSync, readFileSync, statSync } from 'node:fs';
import { CsvError, parse } from 'csv-parse/sync';
import { decodeText } from '../../files/text.ts';
import { InputError, messageOf } from '../../model/diagnostic.ts';
import { formatBytes, MB } from '../../model/units.ts';
import type { NamedFile } from '../course-files.ts';
import { countRoles } from './headings.ts';

export interface Sheet {
  readonly shownAs: string;
  readonly bytes: Buffer;
  /** A workbook has no delimiter, and is given a tab. */
  readonly delimiter: string;
  /** All the rows, including blank ones. */
  readonly rows: readonly SheetRow[];
}

export interface SheetRow {
  readonly line: number;
  /** The cells, without their quotes and padding. */
  readonly cells: readonly string[];
  /** For each cell and for the row's end, this counts the delimiters and line ends before it, quoted or not. */
  readonly breaksBefore: readonly number[];
}

export const HEADER_SEARCH_ROWS = 50;
export const MAX_CELLS = 1_000_000;

const MAX_BYTES = 8 * MB;
const MAX_ROWS = 50_000;
const DELIMITERS = ['\t', ';', ',', '|'];
const LINE_END = /\r\n|\r|\n/g;
const SAVE_AS_CSV = 'Open it in a spreadsheet and save it as "CSV UTF-8".';

/** The workbooks that `preloadSheet` has read, by path. */
const workbooks = new Map<string, Pick<Sheet, 'bytes' | 'rows'>>();

/** Call this before `readSheet` for a file that may be an .xlsx workbook, which cannot be read synchronously. */
export async function preloadSheet({ path, shownAs }: NamedFile): Promise<void> {
  if (!existsSync(path)) return;
  const bytes = readBytes(path, shownAs);
  if (!isWorkbook(bytes)) return;
  const { readWorkbook } = await import('./xlsx/workbook.ts');
  const table = await readWorkbook(bytes, shownAs, { rows: MAX_ROWS, cells: MAX_CELLS });
  const rows = table.map((cells, index) => ({ line: index + 1, cells: cells.map(tidy), breaksBefore: [] }));
  workbooks.set(path, { bytes, rows });
}

/** True for any spreadsheet's own format: a zip, such as .xlsx and .ods, or the older .xls. */
export function isWorkbook(bytes: Buffer): boolean {
  return /^(504b0304|d0cf11e0)/.test(bytes.toString('hex', 0, 4));
}

export function gradebookIsWorkbook(file: string): InputError {
  const fix = 'A gradebook to fill in must be the CSV file that the course site exports. Export it again, as CSV.';
  return new InputError({ file, message: `This is a workbook or a zip, not a CSV file. ${fix}` });
}

/** Reads a CSV file as a spreadsheet or a course site saves it, or a workbook that was preloaded. */
export function readSheet(path: string, shownAs: string): Sheet {
  const bytes = readBytes(path, shownAs);
  if (isWorkbook(bytes)) {
    const workbook = workbooks.get(path);
    if (workbook?.bytes.equals(bytes)) return { ...workbook, shownAs, delimiter: '\t' };
    // Of the sheets, only a gradebook is never preloaded.
    throw gradebookIsWorkbook(shownAs);
  }
  return parseSheet(bytes, shownAs);
}

export function parseSheet(bytes: Buffer, shownAs: string): Sheet {
  const text = decodeText(bytes).replace(/^\ufeff+/, '');
  const refuse = (message: string): InputError => new InputError({ file: shownAs, message });
  if (text.includes('\0') || /^\s*(<[!?a-z]|%PDF)/i.test(text)) throw refuse(`This is not a CSV file. ${SAVE_AS_CSV}`);
  if (text.trim() === '') throw refuse('The file is empty. It needs a header row, then a row for each student.');
  const delimiter = detectDelimiter(text);
  if (exceeds(text, LINE_END, MAX_ROWS) || exceeds(text, breaksOf(delimiter), MAX_CELLS)) {
    throw refuse(`The file has more than ${MAX_ROWS} lines or ${MAX_CELLS} cells. Export this class alone.`);
  }
  return { shownAs, bytes, delimiter, rows: parseRows(text, delimiter, shownAs) };
}

export function breaksOf(delimiter: string): RegExp {
  return new RegExp(`(${LINE_END.source}|[${delimiter}])`, 'g');
}

export function cellOf(row: SheetRow | undefined, column: number): string {
  return row?.cells[column] ?? '';
}

function readBytes(path: string, file: string): Buffer {
  let message: string;
  try {
    const status = statSync(path, { throwIfNoEntry: false });
    if (status?.isFile() && status.size <= MAX_BYTES) return readFileSync(path);
    if (status?.isFile()) message = `The file is larger than ${formatBytes(MAX_BYTES)}. Export this class alone.`;
    else message = status ? 'This is not a file. Give a CSV file.' : 'There is no such file. Check the path.';
  } catch (error) {
    message = `The file cannot be read: ${messageOf(error)}`;
  }
  throw new InputError({ file, message });
}

function exceeds(text: string, pattern: RegExp, limit: number): boolean {
  let count = 0;
  for (const _ of text.matchAll(pattern)) if (++count > limit) return true;
  return false;
}

/** Picks the delimiter that `sep=` names, or else the one with the most headings, or else on the most lines. */
function detectDelimiter(text: string): string {
  const declared = /^"?sep=([\t;,|])/i.exec(text)?.[1];
  if (declared) return declared;
  const lines = text.split(LINE_END, HEADER_SEARCH_ROWS);
  const unquoted = lines.map((line) => line.replace(/"[^"]*"/g, ''));
  const ranked = DELIMITERS.map((delimiter) => ({
    delimiter,
    roles: Math.max(...lines.map((line) => countRoles(line.split(delimiter)))),
    lines: unquoted.filter((line) => line.includes(delimiter)).length,
  })).sort((a, b) => b.roles - a.roles || b.lines - a.lines);
  return ranked.find(({ lines }) => lines > 0)?.delimiter ?? ',';
}

function parseRows(text: string, delimiter: string, file: string): SheetRow[] {
  const rows: SheetRow[] = [];
  const breaks = breaksOf(delimiter);
  let line = 1;
  let passed = 0;
  const addRow = (cells: string[]): null => {
    const breaksBefore = [passed];
    for (const cell of cells) {
      passed += 1 + (cell.match(breaks)?.length ?? 0);
      breaksBefore.push(passed);
    }
    rows.push({ line, cells: cells.map(tidy), breaksBefore });
    line += cells.join().split(LINE_END).length;
    return null;
  };
  try {
    const leniency = { relax_column_count: true, relax_quotes: true, ltrim: true };
    parse(text, { delimiter, record_delimiter: ['\r\n', '\n', '\r'], ...leniency, on_record: addRow });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError({ file, line, message: 'A quotation mark in this row is never closed. Close or remove it.' });
  }
  return rows;
}

/** Removes padding and quotes. Course sites write `="007"` to keep Excel from dropping the zeros. */
function tidy(cell: string): string {
  return cell
    .replace(/[\u200b\u200e\u200f\ufeff]/g, '')
    .trim()
    .replace(/^=?"([^"]*)"$/, '$1')
    .trim();
}
