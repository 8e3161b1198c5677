import { INTAKE } from '../../../messages/class.ts';
import { FILE_REASONS } from '../../../messages/files.ts';
import { joinWithAnd } from '../../../messages/phrases.ts';
import { groupBy } from '../../../model/group-by.ts';
import { MB } from '../../../model/units.ts';
import type { Team, Teams } from '../submission.ts';
import type { OwnedItem } from './layout.ts';

const COMPARED_BYTES = 64 * MB;

/** Gives each member of a team the team's files. */
export function shareWithinTeams(ownedItems: readonly OwnedItem[], teams: Teams | undefined): OwnedItem[] {
  const byTeam = groupBy(ownedItems, ({ student }) => teams?.get(student.id.normalize().trim()));
  return [...byTeam].flatMap(([team, own]) => {
    if (!team) return own;
    const settled = settleHandIns(team, own);
    return team.members.flatMap((member) =>
      settled.map((one) => {
        const { id: handedInBy, late, submittedAt } = one.student;
        const student = { ...member, late, submittedAt, ...(!team.isNamedInDownload && { handedInBy }) };
        return { ...one, student, doubt: team.doubt ?? one.doubt };
      }),
    );
  });
}

/** Of identical hand-ins, the earliest counts. If the hand-ins differ, the teacher must choose. */
function settleHandIns({ name }: Team, own: readonly OwnedItem[]): readonly OwnedItem[] {
  const handIns = [...groupBy(own.filter(isHandedIn), ({ student }) => student.id).values()];
  const [first = [], ...others] = handIns.sort((a, b) => timeOf(a) - timeOf(b) || latenessOf(a) - latenessOf(b));
  if (others.length === 0) return own;
  if (others.every((other) => areIdentical(first, other))) {
    const copies = new Set(others.flat());
    const ignored = FILE_REASONS.sameHandIn({ id: first[0]?.student.id ?? '' });
    return own.map((one) => (copies.has(one) ? { ...one, ignored } : one));
  }
  const ids = handIns.map(([one]) => one?.student.id).sort();
  const doubt = INTAKE.differentHandIns({ team: name, ids: joinWithAnd(ids) });
  return own.map((one) => ({ ...one, origin: one.student.id, doubt }));
}

function isHandedIn({ item, ignored }: OwnedItem): boolean {
  return !ignored && item.type !== 'folder' && item.type !== 'clutter';
}

function timeOf([first]: readonly OwnedItem[]): number {
  return Date.parse(first?.student.submittedAt ?? '') || 0;
}

function latenessOf(handIn: readonly OwnedItem[]): number {
  return Number(handIn.some(({ student }) => student.late));
}

function areIdentical(one: readonly OwnedItem[], other: readonly OwnedItem[]): boolean {
  // A lone file is often named after the student who handed it in.
  const isLone = one.length === 1;
  const byName = new Map(other.map((file) => [file.name, file]));
  const hasTwin = (file: OwnedItem): boolean => haveSameBytes(file, isLone ? other[0] : byName.get(file.name));
  return one.length === other.length && one.every(hasTwin);
}

function haveSameBytes({ item: { data } }: OwnedItem, other: OwnedItem | undefined): boolean {
  const theirs = other?.item.data;
  if (!data || !theirs || data.sizeBytes !== theirs.sizeBytes || data.sizeBytes > COMPARED_BYTES) return false;
  try {
    return data.read().equals(theirs.read());
  } catch {
    // A file that cannot be read is not known to be a copy.
    return false;
  }
}
