import { INTAKE } from '../../../messages/class.ts';
import { groupBy } from '../../../model/group-by.ts';
import type { NamedFile } from '../../course-files.ts';
import type { Owner, Team, Teams } from '../../intake/submission.ts';
import { readClassList } from '../class-list.ts';
import { readIdColumns } from '../id-column.ts';
import { joinIds } from '../ids.ts';
import { nameKeyOf } from '../names.ts';
import { readSheet } from '../sheet.ts';
import { findTable } from '../table.ts';

/**
 * Gives each owner the id of the only row that has their name, as a team of one. Returns undefined if the sheet has
 * the download's own ids. An id in the place of a name settles whose work it is.
 */
export function joinByName(file: NamedFile, owners: readonly Owner[], idColumn: string | undefined): Teams | undefined {
  const { path, shownAs } = file;
  const columns = readIdColumns(findTable(readSheet(path, shownAs), idColumn));
  const numbers = owners.flatMap(({ id, name }) => (id === name ? [] : id));
  if (columns.some((ids) => joinIds(numbers, ids).size * 2 > owners.length)) return undefined;
  const fullest = columns.map((ids) => ids.filter(Boolean)).sort((a, b) => b.length - a.length)[0] ?? [];
  const { students } = readClassList(path, shownAs, { submitted: fullest, idColumn });
  const rows = groupBy(students, ({ name }) => nameKeyOf(name));
  const byAlias = groupBy(
    students.flatMap((student) => [...new Set(student.aliases)].map((alias) => ({ alias, student }))),
    ({ alias }) => alias,
  );
  const rowsOf = ({ name = '' }: Owner): typeof students =>
    byAlias.get(name)?.map(({ student }) => student) ?? rows.get(nameKeyOf(name)) ?? [];
  const claims = groupBy(owners, (owner) => rowsOf(owner)[0]);
  const teamOf = (owner: Owner): Team => {
    const [row, namesake] = rowsOf(owner);
    const team = { name: owner.name ?? '', isNamedInDownload: true };
    if (!row) return { ...team, members: [owner] };
    if (!namesake && claims.get(row)?.length === 1) return { ...team, members: [{ id: row.id, name: row.name }] };
    const doubt = INTAKE.namesakes({ name: owner.name ?? '' });
    return { ...team, members: [owner], doubt };
  };
  return new Map(owners.map((owner) => [owner.id, teamOf(owner)]));
}
