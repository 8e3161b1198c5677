import { studentLabel } from '../model/class/named.ts';
import { InputError } from '../model/diagnostic.ts';
import { groupBy } from '../model/group-by.ts';
import { compareText } from '../model/report/result.ts';
import type { Submission } from './intake/submission.ts';
import { joinIds, looseId } from './sheets/ids.ts';

/** Someone who is on the roster, or has handed something in, or both. */
export interface ClassMember {
  /** The id as the roster spells it, or as the download does if the student is not on the roster. */
  readonly id: string;
  readonly name: string;
  /** Every id of this student: the download's, and those in the id columns of the roster and the gradebook. */
  readonly aliases: readonly string[];
  readonly submission?: Submission;
  readonly unlisted: boolean;
}

export type Roster = readonly { readonly id: string; readonly name: string; readonly aliases?: readonly string[] }[];

/** Joins the submissions to the roster, and sorts the members by id. The gradebook only adds aliases. */
export function listMembers(
  submissions: readonly Submission[],
  roster: Roster | undefined,
  gradebook: Roster = [],
): ClassMember[] {
  const listed = new Map(roster?.map((student) => [student.id, student]));
  const joined = joinIds(
    submissions.map(({ id }) => id),
    [...listed.keys()],
  );
  const handedIn = new Map(submissions.map((one) => [joined.get(one.id) ?? one.id, one]));
  const ids = [...new Set([...listed.keys(), ...handedIn.keys()])].sort(compareText);
  const rows = new Map(gradebook.map((student) => [student.id, student]));
  const rowIds = joinIds(ids, [...rows.keys()]);
  return ids.map((id) => {
    const submission = handedIn.get(id);
    const inSheets = [listed.get(id), rows.get(rowIds.get(id) ?? '')].flatMap((row) => row?.aliases ?? []);
    return {
      id,
      name: listed.get(id)?.name || submission?.name || '',
      aliases: [...new Set([id, submission?.id ?? id, ...inSheets])],
      ...(submission && { submission }),
      unlisted: roster !== undefined && !listed.has(id),
    };
  });
}

/**
 * Returns a function that finds a student by any id. The download's own id always names its student.
 * The function throws if another id fits two students.
 */
export function createMemberFinder(members: readonly ClassMember[]): (typed: string) => ClassMember | undefined {
  const findAll = createMemberSearch(members);
  return (typed) => {
    const [member, other] = findAll(typed);
    if (!member || !other) return member;
    const both = `${studentLabel(member)} and ${studentLabel(other)}`;
    throw new InputError(`The id "${typed}" fits two students: ${both}. Write ${member.id} or ${other.id}.`);
  };
}

/** Returns a function that lists the students whom an id fits best. An exact spelling outranks a loose one. */
export function createMemberSearch(members: readonly ClassMember[]): (typed: string) => ClassMember[] {
  const ownIds = members.flatMap((member) => [member.id, member.submission?.id ?? member.id].map(pairWith(member)));
  const aliases = members.flatMap((member) => member.aliases.map(pairWith(member)));
  const exactOwn = groupBy(ownIds, ({ id }) => id);
  const exact = groupBy(aliases, ({ id }) => id);
  const loose = groupBy(aliases, ({ id }) => looseId(id));
  return (typed) => {
    const fits = exactOwn.get(typed) ?? exact.get(typed) ?? loose.get(looseId(typed)) ?? [];
    return [...new Set(fits.map(({ member }) => member))];
  };
}

function pairWith(member: ClassMember): (id: string) => { id: string; member: ClassMember } {
  return (id) => ({ id, member });
}

/** Returns the ids as the download spells them. */
export function submittedIds(members: readonly ClassMember[]): string[] {
  return members.flatMap(({ submission }) => submission?.id ?? []);
}
