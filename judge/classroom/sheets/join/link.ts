import type { Message } from '../../../messages/message.ts';
import { atPlace } from '../../../messages/phrases.ts';
import { SHEETS } from '../../../messages/sheets.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { groupBy } from '../../../model/group-by.ts';
import type { ClassList } from '../class-list.ts';
import { joinIds } from '../ids.ts';
import { findMisplacedNames, namesAgree } from '../names.ts';
import { cellOf } from '../sheet.ts';

type Row = ClassList['students'][number];

/** How a second list is joined to the list that has the download's ids, through an id that both lists have. */
export interface Link {
  readonly list: ClassList;
  /** The values of the first list's column that the second list was read with. */
  readonly through: readonly string[];
  /** Maps an id of the first list to its student in the second. */
  readonly rows: ReadonlyMap<string, Row>;
  /** False if most names differ. Two unrelated columns can have the same values, such as small numbers. */
  readonly isPlausible: boolean;
  readonly warnings: readonly Message[];
}

const MOST_NAMED = 10;

export function countFound(list: ClassList | undefined, submitted: readonly string[]): number {
  return joinIds(submitted, list?.students.map(({ id }) => id) ?? []).size;
}

/**
 * Tries each id column of `first` on the list that `read` reads. Returns undefined if no column joins more of the
 * download's students than the download's own ids do. Throws if two columns put a student in different rows.
 */
export function findLink(
  first: ClassList,
  read: (ids: readonly string[]) => ClassList | undefined,
  submitted: readonly string[],
): Link | undefined {
  const firstIds = first.students.map(({ id }) => id);
  const handedIn = [...joinIds(submitted, firstIds).values()];
  const count = ({ rows }: Link): number => handedIn.filter((id) => rows.has(id)).length;
  const directList = read(submitted);
  const direct = linkBy(first, 0, () => directList);
  const directCount = direct?.isPlausible ? countFound(directList, submitted) : 0;
  const links = [...(first.students[0]?.idCells.keys() ?? [])]
    .flatMap((column) => linkBy(first, column, read) ?? [])
    .filter((link) => link.isPlausible && count(link) > 0)
    .sort((a, b) => count(b) - count(a));
  const [best] = links;
  if (!best) return undefined;
  const chosen = direct && count(best) <= directCount ? direct : best;
  for (const rival of links.filter((one) => count(one) > count(chosen) / 2)) refuseConflict(first, chosen, rival);
  if (chosen !== direct) refuseMisplacedNames(first, chosen);
  return chosen === direct ? undefined : chosen;
}

/** Warns of each id that has one name in `first` and another in `second`. Throws if that is a classmate's name. */
export function compareNames(first: ClassList, second: ClassList): readonly Message[] {
  const link = linkBy(first, 0, () => second);
  if (link) refuseMisplacedNames(first, link);
  return link?.warnings ?? [];
}

function refuseMisplacedNames(first: ClassList, { list, rows }: Link): void {
  const named = first.students.flatMap(({ id, name }) => {
    const theirs = rows.get(id);
    return theirs ? { id: theirs.id, name: theirs.name, line: theirs.row.line, known: name } : [];
  });
  const misplaced = findMisplacedNames(list.sheet.shownAs, named, first.students);
  if (misplaced.length === 0) return;
  throw new InputError([
    ...misplaced,
    { file: first.sheet.shownAs, message: 'The mistake may be in this file instead.' },
  ]);
}

function linkBy(
  first: ClassList,
  column: number,
  read: (ids: readonly string[]) => ClassList | undefined,
): Link | undefined {
  const byCell = groupBy(first.students, ({ idCells }) => idCells[column] ?? '');
  // A cell that two students share names neither of them.
  const through = [...byCell].flatMap(([cell, own]) => (cell !== '' && own.length === 1 ? cell : []));
  const list = read(through);
  if (!list) return undefined;
  const byId = new Map(list.students.map((student) => [student.id, student]));
  const pairs = [...joinIds(through, [...byId.keys()])].flatMap(([cell, id]) => {
    const ours = byCell.get(cell)?.[0];
    const theirs = byId.get(id);
    return ours && theirs ? [{ ours, theirs, agrees: namesAgree(ours.name, theirs.name) }] : [];
  });
  const differing = pairs.filter(({ agrees }) => agrees === false);
  const isPlausible = differing.length <= pairs.filter(({ agrees }) => agrees).length;
  const warnings = differing.slice(0, MOST_NAMED).map(({ ours, theirs }) => {
    const message = SHEETS.otherNameInFile({
      id: theirs.id,
      name: theirs.name,
      other: ours.name,
      file: first.sheet.shownAs,
    });
    return atPlace(list.sheet.shownAs, theirs.row.line, message);
  });
  return { list, through, rows: new Map(pairs.map(({ ours, theirs }) => [ours.id, theirs])), isPlausible, warnings };
}

function refuseConflict(first: ClassList, best: Link, rival: Link): void {
  const headingOf = ({ list }: Link): string => cellOf(list.header, list.keyColumns[0] ?? 0);
  for (const { id, row } of first.students) {
    const [one, other] = [best, rival].map(({ rows }) => rows.get(id)?.row.line);
    if (one === undefined || other === undefined || one === other) continue;
    const places = `line ${one} of ${best.list.sheet.shownAs} by "${headingOf(best)}", but line ${other} by "${headingOf(rival)}"`;
    const message = `The ids of ${id} fit ${places}. Correct this row, or remove one of its id columns.`;
    throw new InputError({ file: first.sheet.shownAs, line: row.line, message });
  }
}
