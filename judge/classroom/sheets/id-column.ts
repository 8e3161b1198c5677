import { InputError } from '../../model/diagnostic.ts';
import { didYouMean } from '../../model/suggest.ts';
import { columnsNamed, columnsWhere, listHeadings, roleOf } from './headings.ts';
import { hasLostDigits, type IdCells, parseIds } from './id-cells.ts';
import { joinIds } from './ids.ts';
import { cellOf } from './sheet.ts';
import { nameColumnsOf, type SheetTable } from './table.ts';

export interface IdOptions {
  /** The heading that `--roster-id` gives. */
  readonly idColumn?: string;
  /** The download's ids. */
  readonly submitted: readonly string[];
}

/** A column with one id for each row of the table's body. */
interface IdColumn extends IdCells {
  readonly column: number;
}

interface IdColumnCandidate extends IdColumn {
  /** Maps each id of the download to the row in which this column has it. */
  readonly found: ReadonlyMap<string, number>;
}

/** Finds the column of student ids. It never picks a column of names, and never guesses between two columns. */
export function findIdColumn(table: SheetTable, { idColumn, submitted }: IdOptions): IdColumn {
  const { sheet, header, body } = table;
  const headings = header.cells;
  const refuse = (message: string): InputError => new InputError({ file: sheet.shownAs, line: header.line, message });
  const read = (column: number): IdColumnCandidate => {
    const cells = parseIds(
      body.map((row) => cellOf(row, column)),
      submitted,
    );
    const rows = new Map(cells.ids.map((id, row) => [id, row]));
    const found = [...joinIds(submitted, cells.ids)].map(([ours, theirs]) => [ours, rows.get(theirs) ?? -1] as const);
    return { ...cells, column, found: new Map(found) };
  };
  const names = nameColumnsOf(headings);
  const all = `The columns are ${listHeadings(headings)}.`;
  if (idColumn !== undefined) {
    const [column, twin] = columnsNamed(idColumn, headings);
    if (column === undefined)
      throw refuse(`No column is headed "${idColumn}".${didYouMean(idColumn, headings)} ${all}`);
    if (twin !== undefined) throw refuse(`Two columns are headed "${idColumn}". Rename one of them.`);
    const named = read(column);
    // If no other column holds ids, the heading "Student" may stand above either names or ids.
    const isLoneStudent = roleOf(idColumn) === 'student' && !headings.some((heading) => roleOf(heading) === 'id');
    if (!names.includes(column) || (isLoneStudent && !named.ids.some((id) => /[^!-~]/.test(id)))) return named;
    throw refuse(`"${idColumn}" holds names, which two students can share. Give --roster-id a column of ids. ${all}`);
  }
  const columns = columnsWhere(headings, (_, column) => !names.includes(column)).map(read);
  const headed = columns.filter(({ column, ids, areParticipants }) => {
    const role = roleOf(headings[column] ?? '');
    return (role === 'id' || role === 'student' || (areParticipants && column === 0)) && ids.some(Boolean);
  });
  const matching = headed.some(({ found }) => found.size > 0)
    ? headed.filter(({ found }) => found.size > 0)
    : columns.filter(({ ids, found }) => found.size > submitted.length / 2 && couldBeIds(ids));
  const candidates = matching.length > 0 ? matching : headed;
  const chosen = candidates.length === 1 ? candidates[0] : clearWinner(matching, submitted.length);
  if (chosen) return chosen;
  if (candidates.length === 0) throw refuse(`No column looks like the students' ids. Name it with --roster-id. ${all}`);
  const listed = listHeadings(
    headings,
    candidates.map(({ column }) => column),
  );
  const why =
    matching.length === 0 && submitted.length > 0 ? `, and none has the download's, such as "${submitted[0]}"` : '';
  throw refuse(`The ids could be in any of ${listed}${why}. Choose one with --roster-id.`);
}

/** Reads every column that is headed as an id. A cell that has lost digits is left blank. */
export function readIdColumns({ header, body }: SheetTable): (readonly string[])[] {
  const names = nameColumnsOf(header.cells);
  const holdsIds = (heading: string, column: number): boolean =>
    !names.includes(column) && (roleOf(heading) === 'id' || roleOf(heading) === 'student');
  return columnsWhere(header.cells, holdsIds).map((column) => {
    const cells = body.map((row) => cellOf(row, column));
    return parseIds(cells, []).ids.map((id) => (hasLostDigits(id) ? '' : id));
  });
}

/** The best column wins if each other one has its ids in the same rows, or has only a few while the best has all. */
function clearWinner(candidates: readonly IdColumnCandidate[], submitted: number): IdColumnCandidate | undefined {
  const [best, ...rivals] = candidates.toSorted((a, b) => b.found.size - a.found.size);
  const agreesWithBest = ({ found }: IdColumnCandidate): boolean =>
    [...found].every(([id, row]) => best?.found.get(id) === row) ||
    (best?.found.size === submitted && found.size < submitted / 4);
  return rivals.every(agreesWithBest) ? best : undefined;
}

/** Under an unknown heading, the cells could also be names, scores or row numbers. */
function couldBeIds(cells: readonly string[]): boolean {
  const ids = cells.filter(Boolean);
  const areSmallNumbers = ids.every((id) => /^\d{1,3}$/.test(id));
  const areNames = ids.some((id) => /[^!-~]/.test(id)) || ids.every((id) => /^[A-Z][a-z]*$/.test(id));
  return new Set(ids).size === ids.length && !areSmallNumbers && !areNames;
}
