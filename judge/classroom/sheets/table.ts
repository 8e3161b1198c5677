import { InputError } from '../../model/diagnostic.ts';
import { type ColumnRole, columnsNamed, columnsWhere, countRoles, roleOf } from './headings.ts';
import { looksLikeParticipant } from './id-cells.ts';
import { cellOf, HEADER_SEARCH_ROWS, MAX_CELLS, type Sheet, type SheetRow } from './sheet.ts';

export interface SheetTable {
  readonly sheet: Sheet;
  readonly header: SheetRow;
  /** The rows below the header, without blank rows, divider lines and repeats of the header. */
  readonly body: readonly SheetRow[];
}

/** Finds the header and the rows below it, and skips any titles above the header. */
export function findTable(sheet: Sheet, idColumn: string | undefined): SheetTable {
  const rows = sheet.rows.filter(
    ({ cells }) => /[\p{L}\p{N}]/u.test(cells.join()) && !/^(sep=|# )/i.test(cells[0] ?? ''),
  );
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const likeness = ({ cells }: SheetRow): number =>
    countRoles(cells) + (idColumn !== undefined && columnsNamed(idColumn, cells).length > 0 ? 2 : 0);
  const [likeliest] = top.toSorted((a, b) => likeness(b) - likeness(a) || widthOf(b) - widthOf(a));
  const header = likeliest && likeness(likeliest) > 0 ? likeliest : worksheetHeader(top);
  if (!header) {
    const message =
      'No header row was found. Add one, such as "id,name", or give the heading of the ids with --roster-id.';
    throw new InputError({ file: sheet.shownAs, line: likeliest?.line, message });
  }
  const headings = header.cells.join();
  const body = rows.filter((row) => row.line > header.line && row.cells.join() !== headings);
  if (widthOf(header) * body.length > MAX_CELLS) {
    const message = `The table has more than ${MAX_CELLS} cells. Export this class alone.`;
    throw new InputError({ file: sheet.shownAs, line: header.line, message });
  }
  if (body.length > 0) return { sheet, header, body };
  throw new InputError({ file: sheet.shownAs, line: header.line, message: 'No row below this header has a student.' });
}

/** Returns the columns that make up a student's name, with the first name first. */
export function nameColumnsOf(headings: readonly string[]): number[] {
  const find = (role: ColumnRole): number | undefined =>
    columnsWhere(headings, (heading) => roleOf(heading) === role)[0];
  const name = find('name');
  const first = find('first');
  const last = find('last');
  // If only a first or only a last name has its own column, then "Name", "Nom" or "이름" is the other half.
  const parts = first === undefined && last === undefined ? [name ?? find('student')] : [first ?? name, last ?? name];
  return parts.filter((column) => column !== undefined);
}

function widthOf({ cells }: SheetRow): number {
  return cells.filter(Boolean).length;
}

/** Finds the header of Moodle's worksheet in a language whose headings the judge does not know. */
function worksheetHeader(rows: readonly SheetRow[]): SheetRow | undefined {
  const first = rows.findIndex((row) => widthOf(row) > 2 && looksLikeParticipant(cellOf(row, 0)));
  const header = rows[first - 1];
  return header && widthOf(header) > 2 && !/\d/.test(header.cells.join()) ? header : undefined;
}
