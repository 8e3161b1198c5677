import { buffer } from 'node:stream/consumers';
import { readSheet } from 'read-excel-file/universal';
import { ZipFile } from 'yazl';
import { ArchiveError, archiveInMemory } from '../../../files/archive/archive.ts';
import { zipEntries } from '../../../files/archive/zip.ts';
import { FILE_REASONS } from '../../../messages/files.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { formatBytes, MB } from '../../../model/units.ts';
import { formatNumber, numberFormatsIn, prepareCells, sizeOf, UNCALCULATED } from './cells.ts';

interface SheetLimits {
  readonly rows: number;
  readonly cells: number;
}

const MAX_PARTS = 2000;
const MAX_UNPACKED_BYTES = 32 * MB;
const SAVE_AGAIN = 'Open it in a spreadsheet, and save it as "Excel Workbook (.xlsx)" or "CSV UTF-8"';
const OTHER_FORMAT = `This kind of workbook (such as .xls, .ods or .numbers) or zip cannot be read. ${SAVE_AGAIN}, with no password.`;

/** Reads the first visible sheet of an .xlsx file as text. The rows are of equal length, and blank ones are kept. */
export async function readWorkbook(bytes: Buffer, file: string, limits: SheetLimits): Promise<string[][]> {
  const refuse = (message: string, line?: number): InputError => new InputError({ file, line, message });
  let rows: string[][];
  let hasLargeSheet = false;
  const tooLarge = refuse(
    `The sheet has more than ${limits.rows} rows or ${limits.cells} cells. Export this class alone.`,
  );
  try {
    const parts = bytes.toString('latin1', 0, 2) === 'PK' ? await unpack(bytes) : undefined;
    const workbook = parts?.get('xl/workbook.xml');
    if (!parts || workbook === undefined) throw refuse(OTHER_FORMAT);
    const formats = numberFormatsIn(parts.get('xl/styles.xml') ?? '');
    // The library limits neither unpacking nor a sheet's size, so it gets a new zip of the parts that were checked.
    const checked = new ZipFile();
    for (const [path, xml] of parts) {
      const isSheet = /<([^\s<>:]+:)?sheetData[\s/>]/.test(xml);
      const prepared = isSheet ? prepareCells(xml, formats) : xml;
      const size = sizeOf(isSheet ? prepared : '');
      if (size.rows > limits.rows || size.rows * size.columns > limits.cells) hasLargeSheet = true;
      else checked.addBuffer(Buffer.from(prepared), path, { compress: false });
    }
    checked.end();
    const zip = new Uint8Array(await buffer(checked.outputStream)).buffer;
    const table = await readSheet(zip, firstVisibleSheet(workbook), { parseNumber: formatNumber });
    rows = table.map((cells) => cells.map((cell) => (cell instanceof Date ? formatDate(cell) : String(cell ?? ''))));
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (hasLargeSheet) throw tooLarge;
    throw refuse(`The workbook ${error instanceof ArchiveError ? error.message : 'is damaged'}. ${SAVE_AGAIN}.`);
  }
  const uncalculated = rows.findIndex((cells) => cells.includes(UNCALCULATED));
  if (uncalculated >= 0) throw refuse(`A formula in this row has no saved value. ${SAVE_AGAIN}.`, uncalculated + 1);
  if (!rows.flat().some(Boolean))
    throw refuse('The first sheet is empty. Move the sheet with the students to the front.');
  return rows;
}

/** Returns the workbook's XML parts by their paths. Pictures are not unpacked. */
async function unpack(bytes: Buffer): Promise<Map<string, string>> {
  const parts = new Map<string, string>();
  let unpackedBytes = 0;
  for await (const entry of zipEntries(archiveInMemory(bytes), MAX_PARTS)) {
    if (!/\.xml(\.rels)?$/.test(entry.path)) continue;
    if (entry.fault) throw new ArchiveError(FILE_REASONS.holds({ path: entry.path, fault: entry.fault }));
    unpackedBytes += entry.sizeBytes;
    if (unpackedBytes > MAX_UNPACKED_BYTES) {
      throw new ArchiveError(FILE_REASONS.largeWorkbook({ limit: formatBytes(MAX_UNPACKED_BYTES) }));
    }
    parts.set(entry.path, entry.read().toString());
  }
  return parts;
}

/** The sheets are counted from 1. */
function firstVisibleSheet(workbook: string): number {
  const sheets = workbook.match(/<(\w+:)?sheet\s[^<]*/g) ?? [];
  const visible = sheets.findIndex((tag) => !/\sstate=["'](veryH|h)idden/.test(tag));
  return Math.max(visible, 0) + 1;
}

function formatDate(date: Date): string {
  return date.toISOString().slice(0, 19).replace('T00:00:00', '').replace('T', ' ');
}
