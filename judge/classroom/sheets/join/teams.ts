import { InputError } from '../../../model/diagnostic.ts';
import { groupBy } from '../../../model/group-by.ts';
import { didYouMean } from '../../../model/suggest.ts';
import type { CourseFiles, NamedFile } from '../../course-files.ts';
import type { Owner, Team, Teams } from '../../intake/submission.ts';
import { type ClassList, readClassList } from '../class-list.ts';
import { columnsNamed, columnsWhere, listHeadings } from '../headings.ts';
import { looksLikeParticipant } from '../id-cells.ts';
import { joinIds } from '../ids.ts';
import { namesAgree } from '../names.ts';
import { cellOf, readSheet } from '../sheet.ts';
import { findTable, nameColumnsOf, type SheetTable } from '../table.ts';

const GROUP_HEADINGS =
  'group groups team Gruppe groupe grupo gruppo groep grup 모둠 그룹 팀 조 グループ 小组 群組'.split(' ');

const NO_TEAM = /^(|[-–—]+|n\/a|none|no (group|team)|없음)$/i;

/** Finds the teams in the column that the teacher named, for a download that has each hand-in under a student's id. */
export function readTeamColumn(lists: readonly ClassList[], heading: string, owners: readonly Owner[]): Teams {
  const { list, column } = findTeamColumn(lists, heading);
  const byId = new Map(owners.map((owner) => [owner.id, owner]));
  const listed = list.students.map(({ id }) => id);
  const ownerOf = new Map([...joinIds([...byId.keys()], listed)].map(([ours, theirs]) => [theirs, byId.get(ours)]));
  const inTeams = list.students.filter(({ row }) => !NO_TEAM.test(cellOf(row, column)));
  const teams = new Map<string, Team>();
  for (const rows of groupBy(inTeams, ({ row }) => foldTeam(cellOf(row, column))).values()) {
    const name = cellOf(rows[0]?.row, column);
    const members = rows.map((student): Owner => {
      const owner = ownerOf.get(student.id);
      // Canvas puts the group's name where the student's would be.
      const hasOwnName = owner?.name && !namesAgree(owner.name, name) && owner.name !== name;
      return { id: owner?.id ?? student.id, name: hasOwnName ? owner.name : student.name };
    });
    const team = { name, members };
    for (const { id } of members) if (byId.has(id)) teams.set(id, team);
  }
  return teams;
}

function findTeamColumn(lists: readonly ClassList[], heading: string): { list: ClassList; column: number } {
  const refuse = ({ sheet, header }: ClassList, message: string): InputError =>
    new InputError({ file: sheet.shownAs, line: header.line, message });
  for (const list of lists) {
    const [column, twin] = columnsNamed(heading, list.header.cells);
    if (twin !== undefined) throw refuse(list, `Two columns are headed "${heading}". Rename one of them.`);
    if (column !== undefined) return { list, column };
  }
  throw new InputError(
    lists.flatMap((list) => {
      const { cells } = list.header;
      const fix = `${didYouMean(heading, cells)} The columns are ${listHeadings(cells)}.`;
      return refuse(list, `No column is headed "${heading}", which \`teams\` names.${fix}`).faults;
    }),
  );
}

function foldTeam(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
}

/** Finds the members of each team in a Moodle download. Returns undefined if no column has the teams' names. */
export function readGroups(
  { path, shownAs }: NamedFile,
  owners: readonly Owner[],
  { rosterId, teams }: Pick<CourseFiles, 'rosterId' | 'teams'>,
): Teams | undefined {
  const table = findTable(readSheet(path, shownAs), rosterId);
  const isWorksheet = table.body.every((row) => looksLikeParticipant(cellOf(row, 0)));
  const byName = groupBy(owners, ({ name = '' }) => foldGroup(name));
  const named = teams === undefined ? [] : columnsNamed(teams, table.header.cells);
  const column = [...named, ...groupColumnsOf(table, isWorksheet)].find((one) =>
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
      const sharers = isClear ? members.map((member) => ({ id: member.id, name: member.name })) : [alone];
      return [id, { name, members: sharers, isNamedInDownload: true }];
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
