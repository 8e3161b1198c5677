import { groupBy } from '../../model/group-by.ts';
import type { Owner, Teams } from '../intake/submission.ts';
import { readClassList } from './class-list.ts';
import { columnsNamed, columnsWhere } from './headings.ts';
import { looksLikeParticipant } from './id-cells.ts';
import { namesAgree } from './names.ts';
import { cellOf, readSheet } from './sheet.ts';
import { findTable, nameColumnsOf, type SheetTable } from './table.ts';

const GROUP_HEADINGS =
  'group groups team Gruppe groupe grupo gruppo groep grup 모둠 그룹 팀 조 グループ 小组 群組'.split(' ');

/** Finds the members of each team in a Moodle download. Returns undefined if no column has the teams' names. */
export function readTeams(
  { path, shownAs }: { readonly path: string; readonly shownAs: string },
  owners: readonly Owner[],
  rosterId: string | undefined,
): Teams | undefined {
  const table = findTable(readSheet(path, shownAs), rosterId);
  const isWorksheet = table.body.every((row) => looksLikeParticipant(cellOf(row, 0)));
  const byName = groupBy(owners, ({ name = '' }) => foldGroup(name));
  const column = groupColumnsOf(table, isWorksheet).find((one) =>
    table.body.some((row) => cellOf(row, one) !== '' && byName.has(foldGroup(cellOf(row, one)))),
  );
  if (column === undefined) return undefined;
  // The download's numbers are group ids, so they must not be used to choose the column of student ids.
  const submitted = isWorksheet ? table.body.map((row) => cellOf(row, 0).replace(/^\D+/, '')) : [];
  const idColumn =
    rosterId !== undefined && columnsNamed(rosterId, table.header.cells).length > 0 ? rosterId : undefined;
  const { students, keyColumns } = readClassList(path, shownAs, { submitted, idColumn });
  if (keyColumns.includes(column)) return undefined;
  const groups = groupBy(students, ({ row }) => foldGroup(cellOf(row, column)));
  const names = new Map(students.map(({ id, name }) => [id, name]));
  const people = owners.filter(({ id, name = '' }) => namesAgree(name, names.get(id) ?? ''));
  if (people.length > owners.filter(({ name = '' }) => groups.has(foldGroup(name))).length) return undefined;
  return new Map(
    owners.map(({ id, name = '' }) => {
      const members = groups.get(foldGroup(name)) ?? [];
      const spellings = new Set(members.map(({ row }) => cellOf(row, column)));
      const isClear = spellings.size === 1 && !spellings.has('') && byName.get(foldGroup(name))?.length === 1;
      // A team that matches no single group gets an id that no row has.
      const alone = { id: id === name ? id : `${name}_${id}`, name };
      return [id, isClear ? members.map((member) => ({ id: member.id, name: member.name })) : [alone]];
    }),
  );
}

/** If the worksheet's language is unknown, any column after the ids and names may hold the groups. */
function groupColumnsOf({ header: { cells } }: SheetTable, isWorksheet: boolean): number[] {
  const headed = GROUP_HEADINGS.flatMap((heading) => columnsNamed(heading, cells));
  if (headed.length > 0 || !isWorksheet) return headed;
  const names = nameColumnsOf(cells);
  return columnsWhere(cells, (_, column) => column > 1 && !names.includes(column));
}

/** Removes the characters that Moodle changes or drops when it puts a group's name in a file name. */
function foldGroup(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/&?amp;|[&<>"`|':\\/_\s]/g, '');
}
